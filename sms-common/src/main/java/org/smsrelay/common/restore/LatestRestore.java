package org.smsrelay.common.restore;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.lifecycle.RestorePoint;
import org.smsrelay.common.store.Mongo;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The record that {@code ./sms restore} stores before any service starts. Every service sees its release within about a second,
 * and reads it no more after that.
 */
@Component
public final class LatestRestore {

    private static final String ID = "restore";

    private final MongoOperations mongo;
    private volatile Optional<RestoreRecord> copy;

    /**
     * @param backupAt when the backup began
     * @param checkedAt when a dispatcher had been through all the unfinished messages
     */
    @Document("installation")
    public record RestoreRecord(
            @Id String id,
            Instant backupAt,
            Instant restoredAt,
            @Nullable Instant checkedAt,
            @Nullable Instant releasedAt) {}

    LatestRestore(MongoOperations mongo) {
        this.mongo = mongo;
        this.copy = Mongo.atStart(this::stored);
    }

    /** From memory. Absent if this installation was never restored. */
    public @Nullable RestorePoint point() {
        return copy.map(stored -> new RestorePoint(stored.restoredAt(), stored.releasedAt() != null))
                .orElse(null);
    }

    /** From memory, so about a second old. */
    public Optional<RestoreRecord> cached() {
        return copy;
    }

    /** Synchronized, so that a slow read cannot replace the result of a later one. */
    public synchronized Optional<RestoreRecord> read() {
        copy = stored();
        return copy;
    }

    public void markChecked(Instant now) {
        setOnce("checkedAt", now);
    }

    public void release(Instant now) {
        setOnce("releasedAt", now);
    }

    @Scheduled(fixedDelay = 1000)
    void refreshUntilReleased() {
        if (copy.filter(stored -> stored.releasedAt() == null).isPresent()) {
            read();
        }
    }

    private void setOnce(String field, Instant now) {
        mongo.updateFirst(
                query(where("id").is(ID).and(field).exists(false)), Update.update(field, now), RestoreRecord.class);
        read();
    }

    private Optional<RestoreRecord> stored() {
        return Optional.ofNullable(mongo.findById(ID, RestoreRecord.class));
    }
}
