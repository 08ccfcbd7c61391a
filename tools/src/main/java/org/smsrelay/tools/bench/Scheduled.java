package org.smsrelay.tools.bench;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Waiting;

/** How late single messages reach the platform, 200 falling due a second, while many more wait on the timer. */
record Scheduled(Rig rig) {
    private static final int PER_SECOND = 200;

    void measure() {
        int waiting = rig.options().count(100_000);
        var background = fillTimer(waiting);
        var runs = new Profiler(rig.relay(), rig.options().profile()).during(Options.Name.SCHEDULED, this::runs);
        rig.report()
                .note(Report.text("%,d of the %,d others had fallen due by the end", background.arrived(), waiting));
        double p99 = Sample.of(runs, Sample::p99).median();
        long early = runs.stream().mapToLong(Sample::belowZero).sum();
        rig.report()
                .row(
                        Report.text("Lateness with %,d scheduled, 200 due a second, p99", waiting),
                        Report.text("%,.0f ms, %d early", p99, early),
                        "≤ 250 ms, none early",
                        p99 <= 250 && early == 0);
    }

    /** They fall due at the same rate, soon after the measure, so that they come down the ladder during it. */
    private Audience fillTimer(int count) {
        var audience = rig.platform().expect(count);
        long rows = rig.database().rows().estimatedDocumentCount();
        long start = Time.now();
        long first = Time.after(start, Duration.ofSeconds(100));
        Load.flatOut(
                Math.ceilDiv(count, PER_SECOND),
                second -> rig.relay()
                        .schedule(
                                Load.numbers(audience, second * PER_SECOND, Math.min(count, (second + 1) * PER_SECOND)),
                                Time.after(first, Duration.ofSeconds(second))));
        if (!Waiting.until(
                Duration.ofMinutes(5), () -> rig.database().rows().estimatedDocumentCount() >= rows + count)) {
            throw new UserError("The scheduled messages were not all listed within five minutes.");
        }
        rig.report().note(Report.text("%,d were scheduled and listed in %.0f s", count, Time.secondsSince(start)));
        return audience;
    }

    /** One unbroken stream, cut into a warm-up and the runs. Each message is sent three seconds before it is due. */
    private List<Sample> runs() {
        int each = rig.options().count(5 * PER_SECOND);
        var audience = rig.platform().expect(each * (1 + rig.options().runs()));
        long first = Time.after(Time.now(), Duration.ofSeconds(3)) / 1000 * 1000;
        var due = LongStream.range(0, audience.size())
                .map(i -> first + i * 1_000_000 / PER_SECOND)
                .toArray();
        Load.paced(audience.size(), PER_SECOND, i -> rig.relay().schedule(Load.numbers(audience, i, i + 1), due[i]));
        audience.awaitAll();
        var runs = IntStream.rangeClosed(1, rig.options().runs())
                .mapToObj(run ->
                        new Sample(each, i -> (audience.arrivalOf(run * each + i) - due[run * each + i]) / 1e3))
                .toList();
        runs.forEach(times -> rig.report().note(times.asMilliseconds()));
        return runs;
    }
}
