package org.smsrelay.api.messages;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Status;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/**
 * The messages that each preview of a bulk resolve counted. No time could stand for them, since an old message can become
 * unknown at any moment, and reaches the lists some time later.
 */
@Component
public final class ResolvePreviews {

    private final MongoOperations mongo;

    /** @param done how many of the messages the confirmation has been through */
    @Document("resolve_previews")
    public record Snapshot(@Id String id, Instant madeAt, List<CountedMessage> messages, int done) {}

    /** @param sequence its latest event when it was counted */
    public record CountedMessage(String id, int sequence) {
        /** False also if it was settled and is unknown again, after an attempt that the preview knew nothing of. */
        boolean isStillUnknown(History history) {
            return history.sequence() >= sequence
                    && history.events().stream()
                            .skip(sequence - 1L)
                            .allMatch(event -> event.status() == Status.UNKNOWN);
        }
    }

    ResolvePreviews(MongoOperations mongo) {
        this.mongo = mongo;
    }

    void save(Snapshot snapshot) {
        mongo.save(snapshot);
    }

    Optional<Snapshot> find(String id) {
        return Optional.ofNullable(mongo.findById(id, Snapshot.class));
    }

    void markDone(Snapshot snapshot, int done) {
        mongo.updateFirst(
                query(where("id").is(snapshot.id()).and("madeAt").is(snapshot.madeAt())),
                new Update().max("done", done),
                Snapshot.class);
    }
}
