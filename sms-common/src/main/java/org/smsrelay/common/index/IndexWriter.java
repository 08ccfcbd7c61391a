package org.smsrelay.common.index;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.UpdateManyModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonDocumentWrapper;
import org.bson.Document;
import org.bson.codecs.configuration.CodecRegistry;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.engine.Change;
import org.smsrelay.common.lifecycle.Effect;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.store.Mongo;
import org.springframework.stereotype.Component;

/**
 * Writes {@code current}. A summary is replaced only by one of the same or a later event, so the order of writers is free.
 * Where a writer skips events, the document lists them as {@code gaps} until their own writer, or the sweep, comes.
 */
@Component
public final class IndexWriter {
    /** The fields that events change, but for the vendors' ids. */
    private static final List<String> CHANGING = List.of(
            "sequence",
            "updatedAt",
            "status",
            "channel",
            "reason",
            "waitingFor",
            "platform",
            "platformFailed",
            "byPhone",
            "wastedOn",
            "due",
            "countedAt",
            "taken",
            "settled");

    /**
     * The most rows that one call changes. On an overloaded MongoDB a longer call would time out and be repeated while it still
     * runs, again and again.
     */
    private static final int ROWS_A_CALL = 100;

    private final MongoCollection<BsonDocument> rows;
    private final IndexSlices slices;
    private final CodecRegistry codecs;
    private final Due.RouteKeys routeKeys;
    private final Redaction redaction;
    private final Clock clock;

    private record Row(IndexEntry entry, BsonDocument document) {
        String id() {
            return entry.history().id();
        }
    }

    private record Update(int follows, BsonDocument change) {}

    /** Gives a history as it may be stored. */
    public interface Redaction {
        History apply(History history);
    }

    public IndexWriter(MongoDatabase database, Due.RouteKeys routeKeys, Redaction redaction, Clock clock) {
        this.redaction = redaction;
        this.routeKeys = routeKeys;
        this.slices = new IndexSlices(database);
        this.rows = database.getCollection("current", BsonDocument.class);
        this.codecs = database.getCodecRegistry();
        this.clock = clock;
    }

    /** Writes the summaries anew from the log, and announces nothing. */
    public void rewrite(List<History> histories) {
        write(histories.stream()
                .filter(history -> history.message().isPresent())
                .map(history -> IndexEntry.of(new Change(history, 1, Effect.following(history.last()))))
                .toList());
    }

    /** Takes from the summaries what {@link Message#erased} takes from these messages. */
    public void erase(List<Message> messages) {
        List<UpdateOneModel<BsonDocument>> changes = messages.stream()
                .map(Message::erased)
                .map(message -> new UpdateOneModel<BsonDocument>(
                        Filters.eq(message.id()),
                        Updates.combine(
                                Updates.set("to", message.to()),
                                Updates.set("text", message.content().body().text()),
                                message.origin().reference() == null ? Updates.unset("reference") : Updates.combine())))
                .toList();
        ListUtils.partition(changes, ROWS_A_CALL).forEach(some -> Mongo.run(() -> rows.bulkWrite(some)));
    }

    /** Nearly every entry is a new message or carries on from its summary, and both have a cheap way. */
    void write(List<IndexEntry> entries) {
        Instant now = clock.instant();
        var fresh = new ArrayList<Row>();
        var following = new ArrayList<Row>();
        var rest = new ArrayList<Row>();
        var summaries = new ArrayList<MessageSummary>();
        for (IndexEntry entry : entries) {
            var summary = MessageSummary.of(
                            redaction.apply(entry.history()),
                            Due.of(entry.latest(), routeKeys, now).orElse(null))
                    .orElseThrow();
            summaries.add(summary);
            var row = new Row(entry, BsonDocumentWrapper.asBsonDocument(summary, codecs));
            // A move changes the times, which an ordinary update leaves out so that messages can share it.
            boolean whole =
                    entry.hasGaps() || entry.history().latest(Event::isMove).isPresent();
            (whole ? rest : entry.follows() == 0 ? fresh : following).add(row);
        }
        slices.aboutToChange(summaries, now);
        rest.addAll(insert(fresh));
        ListUtils.partition(following, ROWS_A_CALL).forEach(some -> rest.addAll(update(some)));
        for (List<Row> some : ListUtils.partition(rest, ROWS_A_CALL)) {
            Mongo.run(() -> rows.bulkWrite(
                    some.stream().map(IndexWriter::merge).toList(), new BulkWriteOptions().ordered(false)));
        }
    }

    /** Gives those that had a summary after all. */
    private List<Row> insert(List<Row> fresh) {
        if (fresh.isEmpty()) {
            return List.of();
        }
        return Mongo.duplicatesOf(() -> rows.insertMany(
                        fresh.stream().map(Row::document).toList(), new InsertManyOptions().ordered(false)))
                .stream()
                .map(fresh::get)
                .toList();
    }

    /** Messages that were decided together change alike, and share one statement. Gives those that it may have missed. */
    private List<Row> update(List<Row> following) {
        List<UpdateManyModel<BsonDocument>> statements = following.stream()
                .collect(Collectors.groupingBy(
                        row -> new Update(row.entry().follows(), changeTo(row)),
                        Collectors.mapping(Row::id, Collectors.toList())))
                .entrySet()
                .stream()
                .map(alike -> new UpdateManyModel<BsonDocument>(
                        Filters.and(
                                Filters.in("_id", alike.getValue()),
                                Filters.eq("sequence", alike.getKey().follows())),
                        alike.getKey().change()))
                .toList();
        if (Mongo.call(() -> rows.bulkWrite(statements, new BulkWriteOptions().ordered(false))
                        .getMatchedCount())
                == following.size()) {
            return List.of();
        }
        var stored = new HashMap<String, BsonDocument>();
        Mongo.run(() -> rows.find(
                        Filters.in("_id", following.stream().map(Row::id).toList()))
                .projection(Projections.include("sequence", "gaps"))
                .forEach(row -> stored.put(row.getString("_id").getValue(), row)));
        return following.stream()
                .filter(row -> !isWhole(stored.get(row.id()), row))
                .toList();
    }

    private static boolean isWhole(@Nullable BsonDocument stored, Row row) {
        return stored != null
                && stored.getNumber("sequence").intValue()
                        == row.entry().history().sequence()
                && stored.getArray("gaps", new BsonArray()).isEmpty();
    }

    private static BsonDocument changeTo(Row row) {
        BsonDocument summary = row.document();
        var set = new BsonDocument();
        var unset = new BsonDocument();
        CHANGING.forEach(
                field -> (summary.containsKey(field) ? set : unset).put(field, summary.get(field, BsonBoolean.TRUE)));
        // They differ from call to call, so written again with each receipt they would cost every message a statement.
        if (row.entry().bringsVendorId() && summary.containsKey("vendorIds")) {
            set.put("vendorIds", summary.get("vendorIds"));
        }
        return new BsonDocument("$set", set).append("$unset", unset);
    }

    /**
     * Works whatever is stored. With the id alone for a filter, MongoDB itself settles two upserts that race. {@code $literal}
     * keeps a text that starts with a dollar sign from being read as a field.
     */
    private static UpdateOneModel<BsonDocument> merge(Row row) {
        int sequence = row.entry().history().sequence();
        var kept = op("$cond", op("$gt", "$sequence", sequence), "$$ROOT", new Document("$literal", row.document()));
        var skipped = op("$range", op("$add", op("$ifNull", "$sequence", 0), 1), sequence + 1);
        var gaps = op(
                "$setDifference",
                op("$setUnion", op("$ifNull", "$gaps", List.of()), skipped),
                List.copyOf(row.entry().published()));
        return new UpdateOneModel<>(
                Filters.eq(row.id()),
                List.of(Aggregates.replaceWith(op("$mergeObjects", kept, new Document("gaps", gaps)))),
                new UpdateOptions().upsert(true));
    }

    private static Document op(String operator, Object... arguments) {
        return new Document(operator, List.of(arguments));
    }
}
