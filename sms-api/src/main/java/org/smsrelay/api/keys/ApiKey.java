package org.smsrelay.api.keys;

import java.time.Instant;
import org.bson.codecs.pojo.annotations.BsonId;

/** A key as stored. Its name is the sender, so a new key of the same name replaces it without losing sight of anything. */
public record ApiKey(@BsonId String id, String name, Role role, String hash, Instant createdAt) {
    public boolean seesAll() {
        return role != Role.SENDER;
    }
}
