package org.smsrelay.common.numbers;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.work.Retry;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/**
 * The collection {@code erased_numbers}: a keyed hash of each erased number, and the time up to which it was erased. Whatever
 * could bring its data back asks here. The answers come from memory, and are about a second old.
 */
@Component
public final class ErasedNumbers {
    /** By then every service has seen a new entry. */
    public static final Duration SETTLING = Duration.ofSeconds(2);

    /** Each read goes this far behind the one before, for clocks that differ and for writes that took long. */
    private static final Duration OVERLAP = Duration.ofMinutes(10);

    private static final Pattern NUMBER = Pattern.compile("(?<![0-9])[0-9]{8,17}(?![0-9])");

    private final MongoOperations mongo;
    private final Caches caches;
    private final Secret secret;
    private final Clock clock;
    private final Map<String, Instant> known = new ConcurrentHashMap<>();
    private volatile Instant latest = Instant.EPOCH;
    private volatile Instant lastStored = Instant.EPOCH;

    @Document("erased_numbers")
    public record Entry(@Id String hash, Instant until, Instant storedAt) {}

    ErasedNumbers(MongoOperations mongo, Secret secret, Clock clock, Caches caches) {
        this.mongo = mongo;
        this.caches = caches;
        this.secret = secret;
        this.clock = clock;
        Retry.runUntilAvailable(this::reload);
        caches.watch(Entry.class, this::reload);
    }

    public String hashOf(String number) {
        return secret.macHex("erased-number", number);
    }

    /** Whether the number has ever been erased. */
    public boolean has(String number) {
        return covers(number, Instant.EPOCH);
    }

    /** Whether what came about the number at that time has been erased since. */
    public boolean covers(String number, Instant time) {
        return !known.isEmpty() && !time.isAfter(latest) && coversHash(hashOf(number), time);
    }

    public boolean covers(Message message) {
        return covers(message.to(), MessageIds.acceptedAt(message.id()));
    }

    public boolean coversHash(String hash, Instant time) {
        Instant until = known.get(hash);
        return until != null && !time.isAfter(until);
    }

    /** Whether a text of that time has such a number in it, written as plain digits, with its country code or as a mainland one. */
    public boolean coversAnyIn(String text, Instant time) {
        return !time.isAfter(latest)
                && NUMBER.matcher(text)
                        .results()
                        .map(digits -> digits.group().replaceFirst("^00", ""))
                        .anyMatch(digits -> covers("+" + digits, time) || covers("+86" + digits, time));
    }

    /** By hash. */
    public Map<String, Instant> all() {
        return Collections.unmodifiableMap(known);
    }

    public void add(String hash, Instant until) {
        mongo.upsert(
                query(where("hash").is(hash)),
                new Update().max("until", until).set("storedAt", clock.instant()),
                Entry.class);
        remember(hash, until);
        caches.changed(Entry.class);
    }

    private void reload() {
        for (Entry entry : mongo.find(query(where("storedAt").gt(lastStored.minus(OVERLAP))), Entry.class)) {
            remember(entry.hash(), entry.until());
            lastStored = Collections.max(List.of(lastStored, entry.storedAt()));
        }
    }

    private synchronized void remember(String hash, Instant until) {
        known.merge(hash, until, BinaryOperator.maxBy(Comparator.naturalOrder()));
        latest = Collections.max(List.of(latest, until));
    }
}
