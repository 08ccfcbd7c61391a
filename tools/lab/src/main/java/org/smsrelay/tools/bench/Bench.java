package org.smsrelay.tools.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.stack.RunMode;

/** Starts a throw-away installation, takes the chosen measures, and prints the report. */
public final class Bench {
    private final Options options;
    private final BenchInstallation site;
    private final Installer installer;
    private final Report report;
    private final List<Integer> sustainedRates = SustainedRate.chosenRates();

    public Bench(Options options, BenchInstallation site, Installer installer, PrintWriter out) {
        this.options = options;
        this.site = site;
        this.installer = installer;
        report = new Report(out, options);
    }

    public void run() throws IOException {
        if (options.profile() != null) {
            Files.createDirectories(options.profile());
        }
        try (var platform = new FakePlatform()) {
            var installation = site.up(RunMode.LIVE, RelayGateway.settings(platform));
            var machine = Machine.of(site.home());
            try (var database = new Database(installation.backends().mongodbUrl())) {
                var kannel = options.kannel()
                        ? Optional.of(new Kannel(site.home(), installer, platform))
                        : Optional.<Kannel>empty();
                var context = new BenchContext(
                        options,
                        machine,
                        platform,
                        new RelayGateway(installation, platform, database),
                        kannel,
                        database,
                        report);
                double idle = new Memory(context).now();
                options.only().stream().sorted().forEach(name -> measure(name, context, idle));
            }
            report.print(machine);
        }
    }

    private void measure(Options.Name name, BenchContext context, double idleMemory) {
        report.heading(name);
        long start = Time.now();
        context.relay().reset();
        switch (name) {
            case SINGLES -> new Singles(context, new Wrk(site.home(), installer)).measure();
            case LISTS -> new Lists(context).measure();
            case SHEET -> new SheetRate(context, new Wrk(site.home(), installer)).measure();
            case LATENCY -> new Latency(context).measure();
            case PHONE -> new Fallback(context).measure();
            case CODE -> new CodeLatency(context).measure();
            case FAIR -> new Fairness(context).measure();
            case SCHEDULED -> new Scheduled(context).measure();
            case SUSTAINED -> new SustainedRate(context, sustainedRates).measure();
            case MEMORY -> new Memory(context).measure(idleMemory);
            case HELD -> new HeldBacklog(context).measure();
            case LOOKUPS -> new Lookups(context).measure();
            case FLOOR -> new DatabaseFloor(context).measure();
            case UP -> new Startup(options, report, site).measure();
        }
        report.note(Report.text("this measure took %.0f s", Time.secondsSince(start)));
    }
}
