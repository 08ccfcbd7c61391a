package org.smsrelay.api.alerts;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.util.List;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.Mongo;
import org.springframework.data.domain.Sort;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.query.Query;
import org.springframework.stereotype.Component;

/** The collection {@code incidents}. Its unique id and the revision let only one API copy take each step. */
@Component
public final class Incidents {

    private final MongoOperations mongo;
    private final CachedCollection<Incident> cache;

    Incidents(MongoOperations mongo, Caches caches) {
        this.mongo = mongo;
        this.cache = caches.polled(Incident.class);
    }

    /** What needs a person now, oldest first. */
    public List<Incident> open() {
        return find(new Query()).stream().filter(Incident::isOpen).toList();
    }

    /** From memory, so about a second old. */
    boolean seenLately(Detector detector) {
        return cache.all().stream().anyMatch(incident -> incident.detector().equals(detector.name()));
    }

    List<Incident> of(Detector detector) {
        return find(query(where("detector").is(detector.name())));
    }

    void add(Incident incident) {
        Mongo.insertOnce(mongo, incident);
    }

    /** Stores it, unless another copy has changed the incident since it was read. */
    void update(Incident incident) {
        mongo.replace(query(where("id").is(incident.id()).and("revision").is(incident.revision())), incident.revised());
    }

    private List<Incident> find(Query query) {
        return mongo.find(query.with(Sort.by("since")), Incident.class);
    }
}
