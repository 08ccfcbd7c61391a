package org.smsrelay.api.alerts;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.conversions.Bson;
import org.smsrelay.common.store.Mongo;
import org.springframework.stereotype.Component;

/** The collection {@code incidents}. Its unique id and the revision let only one API copy take each step. */
@Component
public final class Incidents {

    private final MongoCollection<Incident> incidents;

    Incidents(MongoDatabase database) {
        this.incidents = database.getCollection("incidents", Incident.class);
        Mongo.expire(incidents, "overAt", Duration.ofDays(1));
    }

    /** What needs a person now, oldest first. */
    public List<Incident> open() {
        return find(Filters.empty()).stream().filter(Incident::isOpen).toList();
    }

    List<Incident> of(Detector detector) {
        return find(Filters.eq("detector", detector.name()));
    }

    void add(Incident incident) {
        Mongo.insertOnce(incidents, incident);
    }

    /** Stores it, unless another copy has changed the incident since it was read. */
    void update(Incident incident) {
        Mongo.run(() -> incidents.replaceOne(
                Filters.and(Filters.eq(incident.id()), Filters.eq("revision", incident.revision())),
                incident.revised()));
    }

    private List<Incident> find(Bson filter) {
        return Mongo.call(
                () -> incidents.find(filter).sort(Sorts.ascending("since")).into(new ArrayList<>()));
    }
}
