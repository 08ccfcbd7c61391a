package org.smsrelay.tools.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SustainedWatchTest {
    private static final int SECONDS = 60;
    private static final int NEVER = 1000;

    private final Recipients sent = new Recipients(0, SECONDS, false);
    private final Recipients queried = new Recipients(0, SECONDS, false);
    private int second;

    @Test
    void aLoadThatIsKeptUpWithCompletes() {
        var watch = run(1, 3, 32);

        assertThat(watch.failure()).isEmpty();
        assertThat(watch.isComplete()).isTrue();
        assertThat(watch.describe()).contains("1.0 s to the platform", "3.0 s more to the lists", "32 s to the query");
    }

    @Test
    void aMessageThatNeverArrivesEndsTheRunEarly() {
        assertThat(run(NEVER, 1, 32).failure()).contains("sending fell 10 s behind");
        assertThat(second).isEqualTo(10);
    }

    @Test
    void listsThatFallBehindEndTheRunEarly() {
        assertThat(run(1, NEVER, 32).failure()).contains("the lists fell 5 s behind");
        assertThat(second).isEqualTo(6);
    }

    @Test
    void receiptsThatAreNotAskedForFailTheRun() {
        assertThat(run(1, 1, NEVER).failure()).contains("a receipt was not asked for within 45 s");
    }

    @Test
    void aRateThatIsNoUsefulNumberIsRefusedByName() {
        assertThat(SustainedRate.parseRates("400,350")).containsExactly(400, 350);
        assertThat(List.of("", "0", "-1", "1.5", "fast", "5001", "99999999999"))
                .allSatisfy(text -> assertThatThrownBy(() -> SustainedRate.parseRates(text))
                        .hasMessageContaining("SMS_BENCH_RATE"));
    }

    /** Message {@code i} is due in second {@code i}. The delays are in seconds; the last two count from its arrival. */
    private SustainedWatch run(int toPlatform, int toLists, int toQuery) {
        var lists = new ListLag(numbers -> Set.copyOf(numbers.stream()
                .filter(number -> number + toPlatform + toLists <= second)
                .toList()));
        var watch = new SustainedWatch(sent, SustainedWatchTest::time, queried, lists);
        while (second < NEVER && watch.failure().isEmpty() && !watch.isComplete()) {
            second++;
            arrive(sent, second - toPlatform);
            arrive(queried, second - toPlatform - toQuery);
            watch.update(time(second));
        }
        return watch;
    }

    private void arrive(Recipients recipients, int index) {
        if (index >= 0 && index < SECONDS) {
            recipients.arrive(index, time(second));
        }
    }

    private static long time(int second) {
        return (1000L + second) * 1_000_000;
    }
}
