package org.smsrelay.tools.bench;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What every measure works with. */
record Rig(
        Options options,
        Machine machine,
        Platform platform,
        Relay relay,
        Optional<Kannel> kannel,
        Database database,
        Report report) {
    /** The measured runs of SMS Relay. */
    <T> List<T> runs(Options.Name measure, Supplier<T> run) {
        return new Profiler(relay, options.profile()).during(measure, () -> repeat(run));
    }

    /** The same runs of Kannel, if it takes part. */
    <T> Optional<List<T>> kannelRuns(Function<Gateway, T> run) {
        return kannel.map(gateway -> {
            var results = repeat(() -> run.apply(gateway));
            gateway.stop();
            return results;
        });
    }

    private <T> List<T> repeat(Supplier<T> run) {
        return IntStream.range(0, options.runs()).mapToObj(i -> run.get()).toList();
    }
}
