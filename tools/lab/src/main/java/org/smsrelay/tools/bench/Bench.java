package org.smsrelay.tools.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.sandbox.aliyun.SimulatedAliyun;
import org.smsrelay.tools.stack.RunMode;

/**
 * Starts a throw-away installation, takes the chosen measures, and prints the report.
 *
 * <p>A rate comes with the CPU seconds of every process, since the load shares the processors. A large share for
 * {@code JIT} means that a JVM was still warming up. Only {@code singles}, {@code smpp}, {@code latency} and
 * {@code sustained} warm up until the compilers rest; the others profit from that, and are slower when run alone.
 */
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
        try (var platform = new FakePlatform();
                var smpp = new FakeSmppServer(platform)) {
            var installation = site.up(RunMode.LIVE, settings(platform, smpp));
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
                prepare(installation.api());
                var idle = options.only().contains(Options.Name.MEMORY)
                        ? OptionalDouble.of(new Memory(context).idle())
                        : OptionalDouble.empty();
                options.only().stream().sorted().forEach(name -> measure(name, context, smpp, idle));
            }
            report.print(machine);
        }
    }

    /** An account is set up only if it is needed, since even an idle one costs a little. */
    private Map<String, String> settings(FakePlatform platform, FakeSmppServer smpp) {
        var settings = new HashMap<>(RelayGateway.settings(SimulatedAliyun.TYPE, platform));
        if (options.routes()) {
            settings.putAll(RelayGateway.settings(BenchRoutes.SPARE, platform));
        }
        if (options.hasLine()) {
            settings.putAll(SmppRate.settings(smpp));
        }
        return settings;
    }

    private void prepare(ApiClient api) {
        if (options.hasLine()) {
            api.put("/v1/templates/" + SmppRate.TEMPLATE, SmppRate.DEFINITION);
        }
        if (options.routes()) {
            report.note(BenchRoutes.put(api, options.hasLine()) + " routes are in force");
        }
    }

    private void measure(Options.Name name, BenchContext context, FakeSmppServer smpp, OptionalDouble idleMemory) {
        report.heading(name);
        long start = Time.now();
        context.relay().reset();
        switch (name) {
            case SINGLES -> new Singles(context, new Wrk(site.home(), installer)).measure();
            case SMPP -> new SmppRate(context, new Wrk(site.home(), installer), smpp).measure();
            case LISTS -> new Lists(context).measure();
            case SHEET -> new SheetRate(context, new Wrk(site.home(), installer)).measure();
            case LATENCY -> new Latency(context).measure();
            case PHONE -> new Fallback(context).measure();
            case CODE -> new CodeLatency(context).measure();
            case FAIR -> new Fairness(context).measure();
            case SCHEDULED -> new Scheduled(context).measure();
            case SUSTAINED -> new SustainedRate(context, sustainedRates).measure();
            case MEMORY -> new Memory(context).measure(idleMemory.orElseThrow());
            case HELD -> new HeldBacklog(context).measure();
            case LOOKUPS -> new Lookups(context).measure();
            case USAGE -> new UsageTime(context).measure();
            case FLOOR -> new DatabaseFloor(context).measure();
            case UP -> new Startup(options, report, site).measure();
        }
        report.note(Report.text("this measure took %.0f s", Time.secondsSince(start)));
    }
}
