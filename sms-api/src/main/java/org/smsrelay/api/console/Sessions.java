package org.smsrelay.api.console;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.api.keys.Keys;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.store.Mongo;
import org.springframework.stereotype.Component;

/** Who is signed in. MongoDB holds the sessions, so they hold for every copy of the API and through a restart. */
@Component
final class Sessions {
    static final Duration LIFETIME = Duration.ofHours(12);

    private final MongoCollection<Session> collection;
    private final Keys keys;
    private final Secret secret;
    private final Clock clock;

    /** Both values are hashes. A session names its key by the hash, so a changed {@code sms.admin-key} ends it too. */
    public record Session(@BsonId String id, String keyHash, Instant startedAt) {}

    Sessions(MongoDatabase database, Keys keys, Secret secret, Clock clock) {
        this.collection = database.getCollection("sessions", Session.class);
        this.keys = keys;
        this.secret = secret;
        this.clock = clock;
        Mongo.expire(collection, "startedAt", LIFETIME);
    }

    /** Returns the token for the cookie. */
    String start(ApiKey key) {
        String token = Tokens.newToken("session");
        Mongo.run(() -> collection.insertOne(new Session(Tokens.hash(token), key.hash(), clock.instant())));
        return token;
    }

    Optional<ApiKey> keyOf(String token) {
        var live = Filters.and(
                Filters.eq(Tokens.hash(token)),
                Filters.gt("startedAt", clock.instant().minus(LIFETIME)));
        return Mongo.call(() -> Optional.ofNullable(collection.find(live).first()))
                .flatMap(session -> keys.withHash(session.keyHash()));
    }

    void end(String token) {
        Mongo.delete(collection, Tokens.hash(token));
    }

    /** What a page must show with every change. Another site can make a browser send the cookie, but cannot read this. */
    String csrfToken(String token) {
        return secret.macHex("console-csrf", token);
    }
}
