package org.smsrelay.common.phones;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/** The collection {@code phones}. */
@Component
public final class Phones {
    private final MongoOperations mongo;
    private final CachedCollection<Phone> cache;
    private final Clock clock;

    Phones(MongoOperations mongo, Caches caches, Clock clock) {
        this.clock = clock;
        this.mongo = mongo;
        this.cache = caches.polled(Phone.class);
    }

    public List<Phone> all() {
        return cache.all();
    }

    public List<Phone> fresh() {
        return cache.fresh();
    }

    public boolean anyReady() {
        return cache.all().stream().anyMatch(phone -> phone.isReady(clock.instant()));
    }

    public Optional<Phone> withToken(String token) {
        String hash = Tokens.hash(token);
        return cache.find(phone -> phone.tokenHash().equals(hash));
    }

    public void add(Phone phone) {
        cache.put(phone);
    }

    public boolean revoke(String id) {
        return cache.delete(id);
    }

    /** False when the phone has been revoked. */
    public boolean heard(String id, Phone.Heartbeat heartbeat) {
        return mongo.updateFirst(query(where("id").is(id)), Update.update("heartbeat", heartbeat), Phone.class)
                        .getMatchedCount()
                > 0;
    }
}
