package org.smsrelay.common.store;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.smsrelay.common.work.Batcher;
import org.springframework.data.mongodb.core.MongoOperations;

/**
 * A small collection held in memory, as {@link Caches} makes it. It keeps the last good copy through an outage, so
 * readers never wait for MongoDB except to look for something that the copy lacks.
 */
public final class CachedCollection<T> {
    private final MongoOperations mongo;
    private final Class<T> type;
    private final Runnable tellOthers;
    private final Batcher<Boolean, List<T>> reloads;
    private volatile List<T> copy;

    CachedCollection(MongoOperations mongo, Class<T> type, Runnable tellOthers) {
        this.tellOthers = tellOthers;
        this.mongo = mongo;
        this.type = type;
        this.copy = Mongo.atStart(this::read);
        this.reloads = new Batcher<>(Mongo.NAME, Batcher.Linger.upTo(50), List.of(callers -> {
            copy = read();
            return Collections.nCopies(callers.size(), copy);
        }));
    }

    /** At most about a second old. */
    public List<T> all() {
        return copy;
    }

    /** Reads the collection now. Callers that come together share one read. */
    public List<T> fresh() {
        return reloads.call(true);
    }

    /** Looks in MongoDB before it says no, so that something just added elsewhere works at once. */
    public Optional<T> find(Predicate<T> test) {
        return copy.stream()
                .filter(test)
                .findFirst()
                .or(() -> fresh().stream().filter(test).findFirst());
    }

    public void put(T document) {
        mongo.save(document);
        changed();
    }

    /** After a write of the caller's own. This copy shows it at once, and the other processes' within about a second. */
    public void changed() {
        tellOthers.run();
        fresh();
    }

    /** Says whether there was such a document. */
    public boolean delete(String id) {
        boolean found = mongo.remove(query(where("_id").is(id)), type).getDeletedCount() > 0;
        changed();
        return found;
    }

    private List<T> read() {
        return List.copyOf(mongo.findAll(type));
    }
}
