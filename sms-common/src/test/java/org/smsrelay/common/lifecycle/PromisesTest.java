package org.smsrelay.common.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The four promises, over many seeded runs of {@link Simulation}. A failure names the seed that repeats it. */
class PromisesTest {
    private static final int RUNS = 5000;
    private static final int STEPS = 300;

    @Test
    void nothingIsLostOrSentTwiceEarlyStaleOrInTheWrongMode() {
        var visited = EnumSet.noneOf(Status.class);
        int lapsedClaims = 0;
        for (int seed = 0; seed < RUNS; seed++) {
            var simulation = new Simulation(seed, FaultyBackends::new);
            assertThatCode(() -> simulation.run(STEPS)).as("seed %d", seed).doesNotThrowAnyException();
            simulation.story.history.events().forEach(event -> visited.add(event.status()));
            lapsedClaims += simulation.lapsedClaims;
        }

        assertThat(visited).isEqualTo(EnumSet.complementOf(EnumSet.of(Status.DRY_RUN)));
        assertThat(lapsedClaims).isPositive();
    }

    @Test
    void withoutTheUniqueKeyAMessageIsSentTwice() {
        Function<Story, FaultyBackends> withoutTheKey = story -> new FaultyBackends(story) {
            @Override
            boolean store(Event event) {
                return super.store(event) || event.status() == Status.SENDING;
            }
        };

        assertThat(failures(seed -> new Simulation(seed, withoutTheKey)))
                .anyMatch(broken -> broken.startsWith("sent twice"));
    }

    @Test
    void withoutTheSweepAMessageIsLost() {
        assertThat(failures(seed -> {
                    var simulation = new Simulation(seed, FaultyBackends::new);
                    simulation.sweeps = false;
                    return simulation;
                }))
                .anyMatch(broken -> broken.startsWith("lost"));
    }

    private static List<String> failures(IntFunction<Simulation> simulations) {
        return IntStream.range(0, 200)
                .mapToObj(seed -> catchThrowable(() -> simulations.apply(seed).run(STEPS)))
                .filter(Objects::nonNull)
                .map(Throwable::toString)
                .map(text -> text.substring(text.indexOf(": ") + 2))
                .toList();
    }
}
