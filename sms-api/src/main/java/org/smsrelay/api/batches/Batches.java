package org.smsrelay.api.batches;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.store.Mongo;
import org.springframework.stereotype.Component;

/** The collection {@code batches}. Inserting a batch, after its pages, is what accepts it. */
@Component
final class Batches {
    /** After its messages expire. */
    static final Duration KEPT = Duration.ofDays(30);

    private static final String WORK_AT = "workAt";

    /** The lists of skipped rows are long, and only the answer to an upload shows them. */
    private static final Bson BRIEF =
            Projections.fields(Projections.slice("tally.rejected", 0), Projections.slice("tally.repeated", 0));

    private final MongoCollection<Batch> collection;

    Batches(MongoDatabase database) {
        this.collection = database.getCollection("batches", Batch.class);
        Mongo.atStart(() -> collection.createIndexes(List.of(
                new IndexModel(Indexes.ascending("claim"), new IndexOptions().unique(true)),
                new IndexModel(Indexes.ascending(WORK_AT), new IndexOptions().sparse(true)),
                new IndexModel(Indexes.ascending("order.sender", "_id")))));
        Mongo.expire(collection, "order.expiresAt", KEPT);
    }

    /** Ids sort by time. */
    static String newId(Instant now) {
        return Tokens.newId("batch_" + MessageIds.lowestAt(now));
    }

    /** False if another has the same claim. */
    boolean add(Batch batch) {
        return Mongo.insertOnce(collection, batch);
    }

    Optional<Batch> claimed(String claim) {
        return Optional.ofNullable(
                Mongo.call(() -> collection.find(Filters.eq("claim", claim)).first()));
    }

    /** Another sender's batch looks the same as none. */
    Batch get(String id, ApiKey caller) {
        return find(Filters.eq(id), caller, 1).stream().findFirst().orElseThrow(() -> Refusal.notFound("batch", id));
    }

    /** Newest first, from below the cursor unless that is empty. */
    List<Batch> list(ApiKey caller, String cursor, int limit) {
        return find(cursor.isEmpty() ? Filters.empty() : Filters.lt("_id", cursor), caller, limit);
    }

    /** The batch that has waited longest for work, which no other copy of the API takes up before {@code until}. */
    Optional<Batch> takeUp(Instant now, Instant until) {
        return Optional.ofNullable(Mongo.call(() -> collection.findOneAndUpdate(
                Filters.lte(WORK_AT, now),
                Updates.set(WORK_AT, until),
                new FindOneAndUpdateOptions().sort(Sorts.ascending(WORK_AT)).projection(BRIEF))));
    }

    /** Records a step, unless the batch was cancelled or fed meanwhile, in which case it is due again anyway. */
    void putDown(Batch batch, int fed, @Nullable Instant next) {
        Mongo.run(() -> collection.updateOne(
                Filters.and(
                        Filters.eq(batch.id()),
                        Filters.eq("cancelledAt", batch.cancelledAt()),
                        Filters.eq("fed", batch.fed())),
                Updates.combine(
                        Updates.set("fed", fed), next == null ? Updates.unset(WORK_AT) : Updates.set(WORK_AT, next))));
    }

    void markCancelled(String id, Instant now) {
        Mongo.run(() -> collection.updateOne(
                Filters.eq(id), Updates.combine(Updates.set("cancelledAt", now), Updates.set(WORK_AT, now))));
    }

    private List<Batch> find(Bson filter, ApiKey caller, int limit) {
        return Mongo.call(() -> collection
                .find(caller.seesAll() ? filter : Filters.and(filter, Filters.eq("order.sender", caller.name())))
                .projection(BRIEF)
                .sort(Sorts.descending("_id"))
                .limit(limit)
                .into(new ArrayList<>()));
    }
}
