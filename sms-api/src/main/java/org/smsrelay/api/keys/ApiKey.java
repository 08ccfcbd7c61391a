package org.smsrelay.api.keys;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/** A key as stored. Its name is the sender, so a new key of the same name replaces it without losing sight of anything. */
public record ApiKey(
        @BsonId String id,
        String name,
        Role role,
        String hash,
        Instant createdAt,
        List<String> callbackOrigins,
        @Nullable Integer ratePerSecond,
        @Nullable Integer dailyLimit,
        @Nullable String accessKeyId) {
    /** A stored key may lack the list. */
    public ApiKey {
        callbackOrigins = requireNonNullElse(callbackOrigins, List.of());
    }

    public boolean hasLimits() {
        return ratePerSecond != null || dailyLimit != null;
    }

    public boolean seesAll() {
        return role != Role.SENDER;
    }
}
