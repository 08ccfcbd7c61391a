package org.smsrelay.common.numbers;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CodeLimitsTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

    private static Optional<Duration> waitAfter(int count, Duration gap) {
        return CodeLimits.waitFor(
                NOW,
                IntStream.rangeClosed(1, count)
                        .mapToObj(i -> NOW.minus(gap.multipliedBy(i)))
                        .toList());
    }

    @Test
    void oneAMinuteFiveAnHourAndTenADay() {
        assertThat(waitAfter(1, Duration.ofSeconds(59))).contains(Duration.ofSeconds(1));
        assertThat(waitAfter(4, Duration.ofMinutes(1))).isEmpty();
        assertThat(waitAfter(5, Duration.ofMinutes(1))).contains(Duration.ofMinutes(55));
        assertThat(waitAfter(9, Duration.ofHours(1))).isEmpty();
        assertThat(waitAfter(10, Duration.ofHours(1))).contains(Duration.ofHours(14));
    }
}
