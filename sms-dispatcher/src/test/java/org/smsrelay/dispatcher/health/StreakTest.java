package org.smsrelay.dispatcher.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreakTest {
    private final Streak streak = new Streak();

    @Test
    void oneDeadNumberNeverFillsIt() {
        IntStream.rangeClosed(1, 20).forEach(second -> fail("same number", second, false));

        assertThat(streak.isFull()).isFalse();
    }

    @Test
    void aDeliveryAmongTheFailuresBreaksItInWhateverOrderTheReceiptsCome() {
        streak.succeeded(Instant.ofEpochSecond(3), true);
        IntStream.of(1, 2, 4, 5, 6, 7).forEach(second -> fail("n" + second, second, false));
        assertThat(streak.isFull()).isFalse();

        fail("n8", 8, false);
        streak.succeeded(Instant.ofEpochSecond(2), true);
        assertThat(streak.isFull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true"})
    void beingAcceptedContradictsARefusalButNotAFailedReceipt(boolean inAnswer, boolean full) {
        IntStream.rangeClosed(1, 5).forEach(second -> fail("n" + second, second, inAnswer));

        streak.succeeded(Instant.ofEpochSecond(9), false);

        assertThat(streak.isFull()).isEqualTo(full);
    }

    private void fail(String witness, int second, boolean inAnswer) {
        streak.failed(witness, new Streak.Failure("m" + second, Instant.ofEpochSecond(second), inAnswer));
    }
}
