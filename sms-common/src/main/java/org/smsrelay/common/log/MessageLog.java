package org.smsrelay.common.log;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.BsonTimestamp;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.engine.MessageStore;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.EventRef;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.months.ClosedMonths;
import org.smsrelay.common.numbers.Numbers;
import org.smsrelay.common.store.Mongo;
import org.smsrelay.common.work.Batcher;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/**
 * The collections {@code sms_yyyyMM}. An event is inserted once under {@code _id = messageId:sequence}, in the month
 * (UTC) in which its message was accepted, and that unique key is the only lock in the system.
 */
@Component
public final class MessageLog implements MessageStore {
    private static final DateTimeFormatter COLLECTION = DateTimeFormatter.ofPattern("'sms_'uuuuMM");

    /** Most histories are shorter than this, and load in one trip. */
    private static final int FIRST_WINDOW = 4;

    /** More than this at once have round trips of their own, so that a single message never queues behind them. */
    private static final int FEW = 20;

    private final MongoDatabase database;
    private final Batcher<Entry, Boolean> appends;
    private final Batcher<Entry, Boolean> urgentAppends;
    private final Batcher<Entry, Boolean> bulkAppends;
    private final Batcher<String, Loaded> loads;
    private final Batcher<String, Loaded> bulkLoads;
    private final Batcher<Boolean, Boolean> barriers;
    private final ClosedMonths closed;

    /**
     * The stored form of an event.
     *
     * @param ts when it was stored, which MongoDB fills in; version 0.1.0 left it out
     */
    public record Entry(
            @BsonId String key, Event event, @Nullable BsonTimestamp ts) {
        public String messageId() {
            return messageIdOf(key);
        }
    }

    /** A history, and what kept the rest of it from being decoded. */
    private static final class Loaded {
        final List<Event> events = new ArrayList<>();

        @Nullable
        String problem;
    }

    public MessageLog(MongoDatabase database, ClosedMonths closed) {
        this.database = database;
        this.closed = closed;
        this.appends = new Batcher<>(Mongo.NAME, Batcher.Linger.upTo(35), List.of(this::insert));
        this.urgentAppends = new Batcher<>(Mongo.NAME, Batcher.Linger.upTo(5), List.of(this::insert));
        this.bulkAppends = new Batcher<>(Mongo.NAME, 1, this::insert);
        this.loads = new Batcher<>(Mongo.NAME, Batcher.Linger.upTo(50), List.of(this::read));
        this.bulkLoads = new Batcher<>(Mongo.NAME, 1, this::read);
        this.barriers = new Batcher<>(Mongo.NAME, 1, this::writeBarrier);
    }

    @Override
    public List<Boolean> append(List<NewEvent> events) {
        events.forEach(event -> closed.requireOpen(event.before().id()));
        var forFew = events.stream().allMatch(NewEvent::urgent) ? urgentAppends : appends;
        var batcher = events.size() > FEW ? bulkAppends : forFew;
        List<Entry> entries = events.stream()
                .map(next ->
                        new Entry(key(next.before().id(), next.event().sequence()), next.event(), new BsonTimestamp()))
                .toList();
        return events.stream().anyMatch(MessageLog::isImmediateClaim)
                ? batcher.callAllPromptly(entries)
                : batcher.callAll(entries);
    }

    /** A send waits for its claim. Unless it was scheduled, it has just waited in a batch, for its opt-outs to be read. */
    private static boolean isImmediateClaim(NewEvent next) {
        return next.event().status() == Status.SENDING
                && next.before().scheduledFor().isEmpty();
    }

    public History load(String id) {
        return loadAll(List.of(id)).getFirst();
    }

    /** @throws UnreadableHistory if any of them has an event that cannot be decoded */
    @Override
    public List<History> loadAll(List<String> ids) {
        List<Loaded> loaded = (ids.size() > FEW ? bulkLoads : loads).callAll(ids);
        var problems = new LinkedHashMap<String, String>();
        var histories = new ArrayList<History>();
        for (int i = 0; i < ids.size(); i++) {
            String problem = loaded.get(i).problem;
            if (problem != null) {
                problems.put(ids.get(i), problem);
            }
            histories.add(new History(ids.get(i), List.copyOf(loaded.get(i).events)));
        }
        if (!problems.isEmpty()) {
            throw new UnreadableHistory(problems);
        }
        return histories;
    }

    /** Around an election a read can lag. It cannot once a later write has reached a majority. */
    @Override
    public List<History> loadLatest(List<String> ids) {
        barriers.callAll(ids.isEmpty() ? List.of() : List.of(true));
        return loadAll(ids);
    }

    /**
     * The histories, each at least up to the event named. A read that lagged would make that event look outdated.
     *
     * @throws UnreadableHistory if the log lacks one of them
     */
    public List<History> loadThrough(List<? extends EventRef> events) {
        List<String> ids = events.stream().map(EventRef::id).toList();
        List<History> histories = loadAll(ids);
        if (missing(events, histories).isEmpty()) {
            return histories;
        }
        List<History> latest = loadLatest(ids);
        if (!missing(events, latest).isEmpty()) {
            throw new UnreadableHistory(missing(events, latest));
        }
        return latest;
    }

    private static Map<String, String> missing(List<? extends EventRef> events, List<History> histories) {
        var missing = new LinkedHashMap<String, String>();
        for (int i = 0; i < events.size(); i++) {
            if (histories.get(i).sequence() < events.get(i).sequence()) {
                missing.put(
                        events.get(i).id(),
                        "the log lacks its event " + events.get(i).sequence());
            }
        }
        return missing;
    }

    /** The one change to a stored event: it loses the number and the text. Its key stays, so the lock holds as before. */
    public void erase(List<History> histories) {
        Map<String, List<UpdateOneModel<Entry>>> changes = histories.stream()
                .flatMap(history -> history.events().stream()
                        .filter(Event::isPersonal)
                        .map(event -> new Entry(key(history.id(), event.sequence()), event.erased(), null)))
                .collect(Collectors.groupingBy(
                        entry -> monthOf(entry.key()),
                        Collectors.mapping(
                                entry -> new UpdateOneModel<>(
                                        Filters.eq(entry.key()), Updates.set("event", entry.event())),
                                Collectors.toList())));
        changes.forEach((month, updates) -> Mongo.run(() -> collection(month).bulkWrite(updates)));
    }

    private List<Boolean> writeBarrier(List<Boolean> callers) {
        database.getCollection("installation")
                .updateOne(Filters.eq("barrier"), Updates.inc("writes", 1L), new UpdateOptions().upsert(true));
        return callers;
    }

    public static String collectionOf(YearMonth month) {
        return COLLECTION.format(month);
    }

    /** The months that have a collection, oldest first. */
    public List<YearMonth> months() {
        return Mongo.call(() -> database.listCollectionNames().into(new ArrayList<>())).stream()
                .filter(name -> name.matches("sms_[0-9]{6}"))
                .map(name -> YearMonth.parse(name, COLLECTION))
                .sorted()
                .toList();
    }

    /** The next few message ids of a month, in order, after {@code id} (start with ""). Empty at the end. */
    public List<String> idsAfter(YearMonth month, String id) {
        List<Document> keys = Mongo.call(() -> database.getCollection(collectionOf(month))
                .find(Filters.gt("_id", id.isEmpty() ? "" : id + ";"))
                .projection(Projections.include("_id"))
                .sort(Sorts.ascending("_id"))
                .limit(1000)
                .into(new ArrayList<>()));
        return keys.stream()
                .map(key -> key.getString("_id"))
                .map(MessageLog::messageIdOf)
                .distinct()
                .toList();
    }

    private List<Boolean> insert(List<Entry> entries) {
        // By identity: two equal entries in one group are rivals, and only one of them wins.
        Set<Entry> lost = Collections.newSetFromMap(new IdentityHashMap<>());
        entries.stream()
                .collect(Collectors.groupingBy(entry -> monthOf(entry.key())))
                .forEach((month, group) -> Mongo.duplicatesOf(
                                () -> collection(month).insertMany(group, new InsertManyOptions().ordered(false)))
                        .forEach(position -> lost.add(group.get(position))));
        return entries.stream().map(entry -> !lost.contains(entry)).toList();
    }

    private List<Loaded> read(List<String> ids) {
        Map<String, Loaded> loaded = new HashMap<>();
        ids.forEach(id -> loaded.put(id, new Loaded()));
        loaded.keySet().stream()
                .collect(Collectors.groupingBy(MessageLog::monthOf))
                .forEach((month, group) -> readInto(loaded, month, group));
        return ids.stream().map(id -> requireNonNull(loaded.get(id))).toList();
    }

    /** Asks for exact keys, in widening windows: for many messages at once that is far cheaper than a range for each. */
    private void readInto(Map<String, Loaded> loaded, String month, List<String> ids) {
        List<String> open = ids;
        for (int from = 1, to = FIRST_WINDOW; !open.isEmpty(); from = to + 1, to *= 3) {
            var keys = new ArrayList<String>();
            for (String id : open) {
                IntStream.rangeClosed(from, to).forEach(sequence -> keys.add(key(id, sequence)));
            }
            var found = new TreeMap<String, RawBsonDocument>();
            database.getCollection(month, RawBsonDocument.class)
                    .find(Filters.in("_id", keys))
                    .batchSize(keys.size() + 1)
                    .forEach(document -> found.put(document.getString("_id").getValue(), document));
            found.forEach((key, document) -> decodeInto(requireNonNull(loaded.get(messageIdOf(key))), key, document));
            int full = to;
            open = open.stream()
                    .filter(id -> requireNonNull(loaded.get(id)).events.size() == full)
                    .toList();
        }
    }

    /** Each event is decoded by itself, so that a bad one spoils no other message's read. */
    private void decodeInto(Loaded history, String key, RawBsonDocument document) {
        try {
            Event event = document.decode(database.getCodecRegistry().get(Entry.class))
                    .event();
            // A read that races with appends can miss an event and see the next. What comes before a gap is whole.
            if (event.sequence() == history.events.size() + 1) {
                history.events.add(event);
            }
        } catch (RuntimeException e) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
            history.problem = "its event %s cannot be decoded (%s)"
                    .formatted(key, Numbers.maskWithin(String.valueOf(cause.getMessage())));
        }
    }

    static String messageIdOf(String key) {
        return key.substring(0, key.indexOf(':'));
    }

    private MongoCollection<Entry> collection(String month) {
        return database.getCollection(month, Entry.class);
    }

    private static String monthOf(String id) {
        return collectionOf(ClosedMonths.monthOf(id));
    }

    private static String key(String id, int sequence) {
        String digits = Integer.toString(sequence);
        return id + ":" + "0".repeat(Math.max(0, 4 - digits.length())) + digits;
    }
}
