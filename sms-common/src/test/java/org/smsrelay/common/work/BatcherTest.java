package org.smsrelay.common.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class BatcherTest {
    @Test
    void aCallerGivesUpOnAServerThatHasStopped() {
        var never = new CompletableFuture<List<Integer>>();
        var batcher = new Batcher<Integer, Integer>(
                "Server", Batcher.Linger.upTo(0), Duration.ofMillis(50), List.of(group -> never.join()));

        assertThatThrownBy(() -> batcher.call(1)).isInstanceOf(Unavailable.class);
        never.complete(List.of(1));
    }

    @Test
    void aPromptCallerEndsALingerThatWouldOutlastItsPatience() {
        var slowTripEnded = new CompletableFuture<Boolean>();
        Function<List<Integer>, List<Integer>> trip = group -> {
            if (group.contains(1)) {
                Retry.sleep(Duration.ofSeconds(1));
                slowTripEnded.complete(true);
            }
            return group;
        };
        var batcher = new Batcher<>("Server", Batcher.Linger.upTo(60_000), Duration.ofSeconds(4), List.of(trip));
        Thread.startVirtualThread(() -> batcher.callAll(List.of(1, 2)));
        slowTripEnded.join();

        assertThat(batcher.callAllPromptly(List.of(3))).containsExactly(3);
    }

    @Test
    void aCallerOutwaitsItsPatienceWhileOtherTripsEnd() {
        var slow = new CompletableFuture<Boolean>();
        Function<List<Integer>, List<Integer>> trip =
                group -> group.contains(0) && slow.join() ? group : List.copyOf(group);
        var batcher = new Batcher<>("Server", Batcher.Linger.upTo(0), Duration.ofSeconds(1), List.of(trip, trip));
        var waiter = CompletableFuture.supplyAsync(() -> batcher.call(0), Thread::startVirtualThread);

        for (int i = 1; i <= 15; i++) {
            Retry.sleep(Duration.ofMillis(100));
            batcher.call(i);
        }
        slow.complete(true);

        assertThat(waiter.join()).isZero();
    }
}
