package org.smsrelay.tools.bench;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.UserError;

/** The first of some rates of single notices that can be kept up for five minutes, with receipts polled. */
record SustainedRate(BenchContext context, List<Integer> rates) {
    private static final String SETTING = "SMS_BENCH_RATE";
    private static final List<Integer> DEFAULT_RATES = List.of(1000, 750, 500, 400, 350, 300, 250, 200, 150);
    private static final int HIGHEST_RATE = 5000;
    private static final int SECONDS = 300;
    private static final int WARM_UP_SECONDS = 60;

    /** Longer than a receipt may wait for its query, so that even a scaled run judges receipts. */
    private static final int FEWEST_SECONDS = SustainedWatch.RECEIPT_SECONDS + 5;

    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final Duration NOTE_INTERVAL = Duration.ofSeconds(30);

    /** From the system property, or else from the environment variable. */
    static List<Integer> chosenRates() {
        return parseRates(System.getProperty(SETTING, System.getenv(SETTING)));
    }

    static List<Integer> parseRates(@Nullable String text) {
        return text == null
                ? DEFAULT_RATES
                : Stream.of(text.split(",", -1)).map(SustainedRate::parseRate).toList();
    }

    private static int parseRate(String text) {
        if (!text.matches("[1-9][0-9]{0,3}") || Integer.parseInt(text) > HIGHEST_RATE) {
            throw new UserError(
                    "%s takes whole numbers from 1 to %d, with commas between them.".formatted(SETTING, HIGHEST_RATE));
        }
        return Integer.parseInt(text);
    }

    void measure() {
        context.warmUp(this::warmUp);
        int seconds = Math.max(FEWEST_SECONDS, context.options().count(SECONDS));
        for (int perSecond : rates) {
            context.relay().reset();
            var failure = new Profiler(context.relay(), context.options().profile())
                    .during(Options.Name.SUSTAINED, () -> run(perSecond, seconds));
            context.report()
                    .row(
                            Report.text("%,d single messages a second for %d s, receipts polled", perSecond, seconds),
                            failure.orElse("kept up"),
                            Report.text("all sent, receipts keep up, lists < %d s behind", SustainedWatch.LIST_SECONDS),
                            failure.isEmpty());
            if (failure.isEmpty()) {
                return;
            }
        }
    }

    /** The lowest rate, not judged, and long enough for the queries for receipts to be compiled too. */
    private void warmUp() {
        int perSecond = Collections.min(rates);
        var recipients = context.platform().expect(perSecond * context.options().count(WARM_UP_SECONDS));
        try (var load = new SteadyLoad(context.relay().single(), recipients, perSecond)) {
            Time.sleepUntil(load.dueAt(recipients.size()));
        }
    }

    /** Why it failed, if it did. */
    private Optional<String> run(int perSecond, int seconds) {
        var recipients = context.platform().expect(perSecond * seconds);
        var queried = context.platform().expectQueries(recipients);
        var cpu = new CpuMeter(context.relay(), "platform and generator");
        try (var load = new SteadyLoad(context.relay().single(), recipients, perSecond)) {
            var watch =
                    new SustainedWatch(recipients, load::dueAt, queried, new ListLag(context.database()::sentAmong));
            long nextNote = Time.after(Time.now(), NOTE_INTERVAL);
            while (true) {
                Time.sleepUntil(Time.after(Time.now(), POLL_INTERVAL));
                watch.update(Time.now());
                var failure =
                        load.failure().map(answer -> "a request got " + answer).or(watch::failure);
                boolean over = failure.isPresent() || watch.isComplete();
                double elapsed = Time.secondsSince(load.dueAt(0));
                if (over || Time.now() >= nextNote) {
                    nextNote = Time.after(nextNote, NOTE_INTERVAL);
                    context.report()
                            .note(Report.text(
                                    "after %.0f s: %,d handed over, %,d receipts asked for; %s. CPU seconds: %s.",
                                    elapsed, recipients.arrived(), queried.arrived(), watch.describe(), cpu.read()));
                }
                if (over) {
                    return failure.map(reason -> Report.text("%s after %.0f s", reason, elapsed));
                }
            }
        }
    }
}
