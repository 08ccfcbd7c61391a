package org.smsrelay.common.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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
        assertThat(lingeringAfterABatchOf(20).callAllPromptly(List.of(0))).containsExactly(0);
    }

    @Test
    void aPromptCallerDoesNotEndTheLingerOfABusyServer() {
        var batcher = lingeringAfterABatchOf(100);

        assertThatThrownBy(() -> batcher.callAllPromptly(List.of(0))).isInstanceOf(Unavailable.class);
    }

    /** A first trip holds the lane until the whole batch waits. That takes a second, so the linger takes twelve. */
    private static Batcher<Integer, Integer> lingeringAfterABatchOf(int size) {
        var laneHeld = new CompletableFuture<Boolean>();
        var batchWaits = new CompletableFuture<Boolean>();
        var batchEnded = new CompletableFuture<Boolean>();
        Function<List<Integer>, List<Integer>> trip = group -> {
            laneHeld.complete(true);
            batchWaits.join();
            if (group.size() == size) {
                Retry.sleep(Duration.ofSeconds(1));
                batchEnded.complete(true);
            }
            return group;
        };
        var batcher = new Batcher<>("Server", Batcher.Linger.upTo(60_000), Duration.ofSeconds(3), List.of(trip));
        Thread.startVirtualThread(() -> batcher.call(1));
        laneHeld.join();
        var caller = Thread.startVirtualThread(() -> batcher.callAllPromptly(Collections.nCopies(size, 1)));
        while (caller.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        batchWaits.complete(true);
        batchEnded.orTimeout(1, TimeUnit.MINUTES).join();
        return batcher;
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
