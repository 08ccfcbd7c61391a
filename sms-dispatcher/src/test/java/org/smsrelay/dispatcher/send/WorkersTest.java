package org.smsrelay.dispatcher.send;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.message.Priority;

class WorkersTest {
    private final Semaphore release = new Semaphore(0);
    private final BlockingQueue<String> started = new LinkedBlockingQueue<>();

    @Test
    void theMostUrgentWorkGoesFirst() throws InterruptedException {
        var workers = new Workers(1);
        workers.at(Priority.LOW).execute(work("first"));
        assertThat(next()).isEqualTo("first");

        for (var priority : List.of(Priority.LOW, Priority.NORMAL, Priority.HIGH)) {
            workers.at(priority).execute(work(priority.name()));
        }
        release.release(4);

        assertThat(List.of(next(), next(), next())).containsExactly("HIGH", "NORMAL", "LOW");
    }

    @Test
    void aCampaignThatHangsLeavesAWorkerForCodes() throws InterruptedException {
        var workers = new Workers(4);
        for (int i = 0; i < 10; i++) {
            workers.at(Priority.LOW).execute(work("campaign"));
        }
        assertThat(List.of(next(), next(), next())).containsOnly("campaign");

        workers.at(Priority.HIGH).execute(work("code"));

        assertThat(next()).isEqualTo("code");
        release.release(11);
    }

    private Runnable work(String name) {
        return () -> {
            started.add(name);
            release.acquireUninterruptibly();
        };
    }

    private String next() throws InterruptedException {
        return requireNonNull(started.poll(1, TimeUnit.MINUTES));
    }
}
