package org.smsrelay.common.teams;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.Mongo;
import org.springframework.context.annotation.Lazy;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.stereotype.Component;

/** The collection {@code teams}. Only a service that uses it keeps a copy. */
@Lazy
@Component
public final class Teams {
    private final MongoOperations mongo;
    private final CachedCollection<Team> cache;

    Teams(MongoOperations mongo, Caches caches) {
        this.mongo = mongo;
        this.cache = caches.of(Team.class);
    }

    public Optional<Team> named(String name) {
        return cache.find(team -> team.name().equals(name));
    }

    /** From memory, so about a second old. */
    public List<Team> all() {
        return cache.all();
    }

    /** As stored now, by name. */
    public List<Team> fresh() {
        return cache.fresh().stream().sorted(Comparator.comparing(Team::name)).toList();
    }

    /** False if one has that name. */
    public boolean add(Team team) {
        boolean added = Mongo.insertOnce(mongo, team);
        cache.changed();
        return added;
    }

    public void put(Team team) {
        cache.put(team);
    }

    public void delete(String name) {
        cache.delete(name);
    }
}
