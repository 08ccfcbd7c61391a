package org.smsrelay.common.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.months.ClosedMonths.Closed;
import org.smsrelay.tools.system.TestServers;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.scheduling.support.NoOpTaskScheduler;

/** Two processes' copies of one collection, against real MongoDB. The test runs the reader's rounds itself. */
class CachesIT {
    private static final Closed MAY = new Closed("2030-05", null);

    private final ConnectionString url =
            new ConnectionString(TestServers.shared().fresh().mongodbUrl());
    private final MongoClient client = MongoClients.create(url);
    private final MongoOperations mongo = MongoMapping.operations(client, client.getDatabase(url.getDatabase()));
    private final List<Runnable> tasks = new ArrayList<>();
    private final Caches reader = new Caches(mongo, new NoOpTaskScheduler() {
        @Override
        public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
            tasks.add(task);
            return super.scheduleWithFixedDelay(task, delay);
        }
    });

    @AfterEach
    void disconnect() {
        client.close();
    }

    @Test
    void everyChangeShowsElsewhereAfterOneRound() {
        var theirs = reader.of(Closed.class);
        var ours = new Caches(mongo, new NoOpTaskScheduler()).of(Closed.class);

        ours.put(MAY);
        rounds(1);
        assertThat(theirs.all()).containsExactly(MAY);

        ours.delete(MAY.month());
        rounds(1);
        assertThat(theirs.all()).isEmpty();
    }

    @Test
    void aWriteWhoseWriterDiedBeforeItToldAnyoneShowsWithinTenRounds() {
        var theirs = reader.of(Closed.class);

        mongo.save(MAY);
        rounds(10);

        assertThat(theirs.all()).containsExactly(MAY);
    }

    @Test
    void whatHasNotChangedIsReadOnceInTenRounds() {
        var reloads = new AtomicInteger();
        reader.watch(Closed.class, reloads::incrementAndGet);
        reader.changed(Closed.class);
        rounds(1);
        reloads.set(0);

        rounds(30);

        assertThat(reloads).hasValue(3);
    }

    private void rounds(int count) {
        IntStream.range(0, count).forEach(round -> tasks.forEach(Runnable::run));
    }
}
