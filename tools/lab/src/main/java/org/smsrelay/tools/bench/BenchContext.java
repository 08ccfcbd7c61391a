package org.smsrelay.tools.bench;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What every measure works with. */
record BenchContext(
        Options options,
        Machine machine,
        FakePlatform platform,
        RelayGateway relay,
        Optional<Kannel> kannel,
        Database database,
        Report report) {
    /** In cores. */
    private static final double WARM = 0.05;

    private static final int LONGEST_WARM_UP_SECONDS = 300;

    /** Repeats the load until the services' compilers have little left to do, as in a service that has been up for a while. */
    void warmUp(Runnable load) {
        long start = Time.now();
        double share;
        do {
            long round = Time.now();
            double compiling = relay.compilerSeconds();
            load.run();
            share = (relay.compilerSeconds() - compiling) / Time.secondsSince(round);
        } while (share > WARM
                && Time.secondsSince(start)
                        < options.seconds(LONGEST_WARM_UP_SECONDS).toSeconds());
        report.note(Report.text(
                "warmed up for %.0f s; the compilers last took %.2f of a core", Time.secondsSince(start), share));
    }

    /** The measured runs of SMS Relay. */
    <T> List<T> runs(Options.Name measure, Supplier<T> run) {
        return new Profiler(relay, options.profile()).during(measure, () -> repeat(run));
    }

    /** The same runs of Kannel, if it takes part. */
    <T> Optional<List<T>> kannelRuns(Function<MeasuredGateway, T> run) {
        return kannel.map(gateway -> {
            var results = repeat(() -> run.apply(gateway));
            gateway.stop();
            return results;
        });
    }

    /** Runs that are never profiled. */
    <T> List<T> repeat(Supplier<T> run) {
        return IntStream.range(0, options.runs()).mapToObj(i -> run.get()).toList();
    }
}
