package org.smsrelay.tools.bench;

import java.time.Duration;

/**
 * The resident size of the three services together.
 *
 * <p>It is taken once: 15 s after their start, and as the peak over 5 s of sending from a backlog of 30,000 and then
 * of 300,000.
 */
record Memory(BenchContext context) {
    private static final double FLAT = 1.1;
    private static final Duration SETTLING = Duration.ofSeconds(15);

    /** @param idle as they were after their start */
    void measure(double idle) {
        int size = context.options().count(30_000);
        var backlog = new NoticeBacklog(context);
        double loaded = peak(backlog, size);

        double tenfold = peak(backlog, 10 * size);
        context.report().atMost("The three services' memory, idle", idle, 750, "MB");
        context.report().atMost(Report.text("The same under load, with a backlog of %,d", size), loaded, 1500, "MB");
        context.report()
                .row(
                        "The same at ten times the backlog",
                        Report.text("%,.0f MB (%.2f ×)", tenfold, tenfold / loaded),
                        "flat: ≤ 1.1 ×",
                        tenfold <= FLAT * loaded);
    }

    /** For services that have just started, whose compilers are still at work and have yet to give their memory back. */
    double idle() {
        Time.sleepUntil(Time.after(Time.now(), SETTLING));
        return now();
    }

    private double now() {
        return Processes.megabytes(context.relay().services().values());
    }

    private double peak(NoticeBacklog backlog, int size) {
        long start = Time.now();
        backlog.fillTo(size);
        double filling = Time.secondsSince(start);
        int reached = backlog.size();
        double peak = new Sample(context.options().count(20), i -> {
                    Time.sleepUntil(Time.after(Time.now(), Duration.ofMillis(250)));
                    return now();
                })
                .max();
        context.report().note(Report.text("a backlog of %,d, reached in %.0f s: %,.0f MB", reached, filling, peak));
        return peak;
    }
}
