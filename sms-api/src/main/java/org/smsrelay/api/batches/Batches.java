package org.smsrelay.api.batches;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.batches.sheet.Flaw;
import org.smsrelay.api.keys.Caller;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.store.Mongo;
import org.springframework.data.domain.Sort;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.query.Criteria;
import org.springframework.data.mongodb.core.query.Query;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/** The collection {@code batches}. Inserting a batch, after its pages, is what accepts it. */
@Component
final class Batches {
    private static final String WORK_AT = "workAt";

    private final MongoOperations mongo;

    Batches(MongoOperations mongo) {
        this.mongo = mongo;
    }

    /** Ids sort by time. */
    static String newId(Instant now) {
        return Tokens.newId(lowestIdAt(now));
    }

    static String lowestIdAt(Instant time) {
        return "batch_" + MessageIds.lowestAt(time);
    }

    long nextTurn() {
        Query latest = query(where("turn").gt(0)).with(Sort.by("turn").descending());
        return Optional.ofNullable(mongo.findOne(brief(latest), Batch.class))
                        .map(Batch::turn)
                        .orElse(0L)
                + 1;
    }

    /** False if another has the same claim or turn. */
    boolean add(Batch batch) {
        return Mongo.insertOnce(mongo, batch);
    }

    Optional<Batch> claimed(String claim) {
        return Optional.ofNullable(mongo.findOne(query(where("claim").is(claim)), Batch.class));
    }

    /** Another sender's batch looks the same as none. */
    Batch get(String id, Caller caller) {
        return find(query(where("id").is(id)), caller, 1).stream()
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_BATCH.refusal(Refusal.quote(id)));
    }

    /** With its lists of rows that were left out. */
    RowCounts tallyOf(Batch batch) {
        return requireNonNullElse(mongo.findById(batch.id(), Batch.class), batch)
                .tally();
    }

    /** Newest first, from below the cursor unless that is empty. */
    List<Batch> list(Caller caller, String cursor, int limit) {
        return find(cursor.isEmpty() ? new Query() : query(where("id").lt(cursor)), caller, limit);
    }

    /** Those that were not cancelled, and were valid at some time between the two. */
    List<Batch> validBetween(Caller caller, String template, Instant from, Instant until) {
        Query valid = query(where("order.expiresAt")
                .gt(from)
                .and("order.sendAt")
                .lt(until)
                .and("cancelledAt")
                .exists(false)
                .and("order.stamp.template._id")
                .is(template));
        return mongo.find(brief(caller.scope().restrict(valid, "order.sender")), Batch.class);
    }

    /** The batch that has waited longest for work, which no other copy of the API takes up before {@code until}. */
    Optional<Batch> takeUp(Instant now, Instant until) {
        Query due = query(where(WORK_AT).lte(now)).with(Sort.by(WORK_AT));
        return Optional.ofNullable(mongo.findAndModify(brief(due), Update.update(WORK_AT, until), Batch.class));
    }

    /** Records a step, unless the batch was cancelled or fed meanwhile, in which case it is due again anyway. */
    void putDown(Batch batch, int fed, @Nullable Instant next) {
        Criteria unchanged = where("id")
                .is(batch.id())
                .and("cancelledAt")
                .is(batch.cancelledAt())
                .and("fed")
                .is(batch.fed());
        Update step = next == null ? new Update().unset(WORK_AT) : Update.update(WORK_AT, next);
        mongo.updateFirst(query(unchanged), step.set("fed", fed), Batch.class);
    }

    /** Takes out what the batch itself quotes of a number: why those rows were rejected, and the samples for its approver. */
    void erase(String id, Set<Integer> rows, String number) {
        Query batch = query(where("_id").is(id));
        String collection = mongo.getCollectionName(Batch.class);
        mongo.updateFirst(
                batch,
                Update.update("tally.rejected.$[its].why", Flaw.ERASED.phrase())
                        .unset("tally.rejected.$[its].reason")
                        .filterArray(where("its.row").in(rows))
                        .pull("approval.request.samples", query(where("to").is(number))),
                collection);
    }

    void markCancelled(String id, Instant now) {
        mongo.updateFirst(
                query(where("id").is(id)), Update.update("cancelledAt", now).set(WORK_AT, now), Batch.class);
    }

    private List<Batch> find(Query query, Caller caller, int limit) {
        caller.scope().restrict(query, "order.sender");
        return mongo.find(brief(query).with(Sort.by("id").descending()).limit(limit), Batch.class);
    }

    /** The lists of skipped rows are long, and seldom shown. */
    private static Query brief(Query query) {
        query.fields().slice("tally.rejected", 0).slice("tally.repeated", 0).slice("tally.skipped", 0);
        return query;
    }
}
