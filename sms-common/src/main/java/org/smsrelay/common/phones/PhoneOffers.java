package org.smsrelay.common.phones;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.Sorts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Holder;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Mode;
import org.smsrelay.common.store.Mongo;
import org.smsrelay.common.work.Batcher;
import org.springframework.stereotype.Component;

/**
 * The collection {@code phone_offers}, which lists candidates and decides nothing: a task belongs to whoever wins the
 * append to its log.
 */
@Component
public final class PhoneOffers {
    /** A task needs a second to reach the phone, after the margin before expiry and rounding have each taken one. */
    private static final Duration LEAST_TIME_LEFT = Duration.ofSeconds(3);

    private final MongoCollection<Offer> collection;

    /** When a platform fails, thousands of waiting messages are offered at once. */
    private final Batcher<Offer, Boolean> inserts;

    /**
     * @param rank the order of serving: 0 for codes, then by priority
     * @param holder the only installation that may take it, once it has been leased
     */
    public record Offer(
            @BsonId String key,
            String messageId,
            int sequence,
            int rank,
            Mode mode,
            Instant expiresAt,
            @Nullable Holder holder) {
        public boolean isCode() {
            return rank == 0;
        }
    }

    PhoneOffers(MongoDatabase database) {
        this.collection = database.getCollection("phone_offers", Offer.class);
        this.inserts = new Batcher<>(Mongo.NAME, 1, this::insert);
    }

    public static String keyOf(String messageId, int sequence) {
        return messageId + ":" + sequence;
    }

    /** Lists messages whose latest event offers them. Doing it again changes nothing. */
    public void add(List<History> pending) {
        inserts.callAll(pending.stream().map(PhoneOffers::offerOf).toList());
    }

    /** The first in line that this installation may take. */
    public List<Offer> next(Holder holder, Mode mode, boolean codesOnly, int limit, Instant now) {
        Bson filter = Filters.and(
                codesOnly ? Filters.eq("rank", 0) : Filters.empty(),
                Filters.eq("mode", mode),
                Filters.gt("expiresAt", now.plus(LEAST_TIME_LEFT)),
                Filters.or(Filters.exists("holder", false), Filters.eq("holder", holder)));
        return Mongo.call(() -> collection
                .find(filter)
                .sort(Sorts.ascending("rank", "_id"))
                .limit(limit)
                .into(new ArrayList<>()));
    }

    public void remove(List<String> keys) {
        if (!keys.isEmpty()) {
            Mongo.run(() -> collection.deleteMany(Filters.in("_id", keys)));
        }
    }

    private List<Boolean> insert(List<Offer> offers) {
        Mongo.duplicatesOf(() -> collection.insertMany(offers, new InsertManyOptions().ordered(false)));
        return Collections.nCopies(offers.size(), true);
    }

    private static Offer offerOf(History history) {
        Message message = history.message().orElseThrow();
        return new Offer(
                keyOf(history.id(), history.sequence()),
                history.id(),
                history.sequence(),
                rankOf(message),
                message.mode(),
                message.terms().expiresAt(),
                history.last().holder());
    }

    private static int rankOf(Message message) {
        return message.isCode()
                ? 0
                : switch (message.terms().priority()) {
                    case HIGH -> 1;
                    case NORMAL -> 2;
                    case LOW -> 3;
                };
    }
}
