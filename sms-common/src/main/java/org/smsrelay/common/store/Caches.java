package org.smsrelay.common.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.work.Parallel;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.stereotype.Component;

/**
 * Keeps a process's copies of small collections about a second old, with one read a second for all of them: a writer
 * raises its collection's version in one shared document.
 */
@Component
public final class Caches {
    private static final String VERSIONS = "cache-versions";
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    /** Every so many rounds a copy is reloaded anyway, for a writer that died before it raised the version. */
    private static final int ROUNDS_KEPT = 10;

    private final MongoOperations mongo;
    private final TaskScheduler scheduler;
    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
    private long round;

    private static final class Watcher {
        final String collection;
        final Runnable reload;

        /** As it was before the last reload began. */
        volatile @Nullable Object version;

        Watcher(String collection, Runnable reload) {
            this.collection = collection;
            this.reload = reload;
        }
    }

    /** Reloading begins at once, so the copies are up to date when the service has started. */
    public Caches(MongoOperations mongo, TaskScheduler scheduler) {
        this.mongo = mongo;
        this.scheduler = scheduler;
        var unused = scheduler.scheduleWithFixedDelay(this::reloadChanged, INTERVAL);
    }

    /** For a collection that seldom changes. Its writers go through the copy, or call {@link CachedCollection#changed}. */
    public <T> CachedCollection<T> of(Class<T> type) {
        var cache = new CachedCollection<>(mongo, type, () -> changed(type));
        watch(type, cache::fresh);
        return cache;
    }

    /** For a collection that changes all the time. It is read every second, and has no version. */
    public <T> CachedCollection<T> polled(Class<T> type) {
        var cache = new CachedCollection<>(mongo, type, () -> {});
        var unused = scheduler.scheduleWithFixedDelay(cache::fresh, INTERVAL);
        return cache;
    }

    /** For a copy of another shape, whose writers call {@link #changed}. */
    public void watch(Class<?> type, Runnable reload) {
        watchers.add(new Watcher(mongo.getCollectionName(type), reload));
    }

    /** To be called after the write. */
    public void changed(Class<?> type) {
        Mongo.run(() -> installation()
                .updateOne(
                        Filters.eq(VERSIONS),
                        Updates.inc(mongo.getCollectionName(type), 1L),
                        new UpdateOptions().upsert(true)));
    }

    private void reloadChanged() {
        Document versions = Mongo.byId(installation(), VERSIONS).orElseGet(Document::new);
        round++;
        List<Watcher> stale = IntStream.range(0, watchers.size())
                .filter(i -> (round + i) % ROUNDS_KEPT == 0
                        || !Objects.equals(watchers.get(i).version, versions.get(watchers.get(i).collection)))
                .mapToObj(watchers::get)
                .toList();
        Parallel.map(stale, watcher -> {
            watcher.reload.run();
            watcher.version = versions.get(watcher.collection);
            return watcher;
        });
    }

    private MongoCollection<Document> installation() {
        return mongo.getCollection("installation");
    }
}
