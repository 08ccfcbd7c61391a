package org.smsrelay.api.keys;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.teams.SenderTeams;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/** The stored keys, and the one admin key that comes from the settings so that there is a way in. */
@Component
public final class Keys {
    /** The name and id of the key in the settings. */
    static final String ADMIN = "admin";

    private static final int MIN_ADMIN_KEY_LENGTH = 24;

    private final CachedCollection<ApiKey> cache;
    private final MongoOperations mongo;
    private final ApiKey admin;
    private final KeyActivity activity;
    private final SenderTeams senders;
    private final Clock clock;

    Keys(
            MongoOperations mongo,
            Caches caches,
            KeyActivity activity,
            @Value("${sms.admin-key:}") String adminKey,
            SenderTeams senders,
            Clock clock) {
        this.clock = clock;
        this.senders = senders;
        if (adminKey.length() < MIN_ADMIN_KEY_LENGTH) {
            throw new IllegalArgumentException(
                    "sms.admin-key (SMS_ADMIN_KEY) must be at least " + MIN_ADMIN_KEY_LENGTH + " random characters.");
        }
        this.activity = activity;
        this.mongo = mongo;
        this.cache = caches.of(ApiKey.class);
        this.admin = new ApiKey(
                ADMIN,
                ADMIN,
                Role.ADMIN,
                Tokens.hash(adminKey),
                Instant.EPOCH,
                List.of(),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    public Caller callerOf(ApiKey key) {
        return new Caller(
                key.id(),
                key.name(),
                key.role(),
                key.team(),
                Caller.scopeOf(key.name(), key.role(), key.team(), senders),
                key.grants(),
                key.callbackOrigins(),
                key.ratePerSecond(),
                key.dailyLimit());
    }

    public Optional<ApiKey> authenticate(String token) {
        return withHash(Tokens.hash(token));
    }

    public Optional<ApiKey> withHash(String hash) {
        Optional<ApiKey> found = admin.hash().equals(hash)
                ? Optional.of(admin)
                : cache.find(key -> key.hash().equals(hash) && isLive(key));
        found.ifPresent(activity::used);
        return found;
    }

    public Optional<ApiKey> withAccessKeyId(String accessKeyId) {
        return cache.find(key -> accessKeyId.equals(key.accessKeyId()) && isLive(key));
    }

    /** The newest key of that name that may send. Its limits and origins apply to a publisher, which shows no key. */
    public Optional<ApiKey> senderNamed(String name) {
        return newestSender(cache.all(), name).or(() -> newestSender(cache.fresh(), name));
    }

    private Optional<ApiKey> newestSender(List<ApiKey> stored, String name) {
        return Stream.concat(stored.stream(), Stream.of(admin))
                .filter(key -> key.name().equals(name)
                        && (key.role() == Role.SENDER || key.role() == Role.ADMIN)
                        && isLive(key))
                .max(Comparator.comparing(ApiKey::createdAt));
    }

    /** From memory, so that a list may ask for each of its rows. */
    public Optional<String> nameOf(String id) {
        return cache.all().stream()
                .filter(key -> key.id().equals(id))
                .map(ApiKey::name)
                .findFirst();
    }

    /** From memory, so about a second old. Expired ones are among them. */
    public List<ApiKey> all() {
        return cache.all();
    }

    public List<ApiKey> stored() {
        return cache.fresh();
    }

    void add(ApiKey key) {
        cache.put(key);
    }

    /** Gives all the keys of a name to a team, with the tokens that they have. */
    void moveTo(String team, String name) {
        mongo.updateMulti(query(where("name").is(name)), Update.update("team", team), ApiKey.class);
        cache.changed();
    }

    /** Unlike a save, it cannot bring back a key that was revoked meanwhile. */
    void change(String id, Update update) {
        mongo.updateFirst(query(where("id").is(id)), update, ApiKey.class);
        cache.changed();
    }

    void revoke(String id) {
        cache.delete(id);
    }

    private boolean isLive(ApiKey key) {
        return key.isLiveAt(clock.instant());
    }
}
