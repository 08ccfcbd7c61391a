package org.smsrelay.common.channels;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Instant;
import java.util.List;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.Mongo;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.query.Criteria;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/** The collection {@code breakers}. Each change is conditional, so that of several dispatchers only one makes it. */
@Component
public final class Breakers {
    private final MongoOperations mongo;
    private final CachedCollection<Breaker> cache;

    Breakers(MongoOperations mongo, Caches caches) {
        this.mongo = mongo;
        this.cache = caches.of(Breaker.class);
    }

    /** The open ones, and those that closed within 30 days. */
    public List<Breaker> all() {
        return cache.all();
    }

    /** Those that the message passes through there. It costs next to nothing while the platform has none. */
    public List<Breaker> of(Message message, String platform) {
        return cache.all().stream()
                        .anyMatch(breaker -> breaker.circuit().platform().equals(platform))
                ? of(Circuit.of(message, platform))
                : List.of();
    }

    public List<Breaker> of(List<Circuit> circuits) {
        return cache.all().stream()
                .filter(breaker -> circuits.contains(breaker.circuit()))
                .toList();
    }

    /** Does nothing if that circuit's breaker is open already. */
    public void open(Breaker breaker) {
        mongo.remove(query(where("id").is(breaker.id()).and("closedAt").exists(true)), Breaker.class);
        Mongo.insertOnce(mongo, breaker);
        cache.changed();
    }

    public boolean close(Breaker breaker, Instant now) {
        return change(stillOpen(breaker), Update.update("closedAt", now));
    }

    /** Takes the turn to probe, unless another worker took it first. */
    public boolean takeTurn(Breaker breaker, Instant nextTurnAt) {
        return change(stillOpen(breaker).and("probeAt").is(breaker.probeAt()), Update.update("probeAt", nextTurnAt));
    }

    /** Ends the pause of a platform's open breakers, so that the next message tests each. */
    public void probeNow(String platform, Instant now) {
        cache.fresh().stream()
                .filter(breaker -> breaker.circuit().platform().equals(platform))
                .forEach(breaker -> change(stillOpen(breaker), new Update().min("probeAt", now)));
    }

    /** Records that a turn led to a call. */
    public void countProbe(Breaker breaker, Instant nextTurnAt) {
        change(
                stillOpen(breaker).and("probes").is(breaker.probes()),
                new Update().inc("probes", 1).max("probeAt", nextTurnAt));
    }

    private static Criteria stillOpen(Breaker breaker) {
        return where("id")
                .is(breaker.id())
                .and("openedAt")
                .is(breaker.openedAt())
                .and("closedAt")
                .exists(false);
    }

    private boolean change(Criteria condition, Update update) {
        boolean changed =
                mongo.updateFirst(query(condition), update, Breaker.class).getMatchedCount() > 0;
        cache.changed();
        return changed;
    }
}
