package org.smsrelay.api.verifications;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bson.Document;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.index.MessageCounts;
import org.smsrelay.common.index.MessageIndex;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.lifecycle.TakenAttempt;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.numbers.CodeLimits;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.MongoMapping;
import org.smsrelay.common.teams.SenderTeams;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.ClassUtils;

/**
 * The real components of a flood's judgement on a real database, with a clock that the test moves. The platform and the
 * users are simulated: a message is only its row in the index. Two copies of the components take turns, as two APIs would.
 */
final class SimulatedSignUps implements AutoCloseable {
    static final String SENDER = "shop";

    private static final Secret SECRET = new Secret("s".repeat(32));
    private static final Duration VALIDITY = Duration.ofMinutes(10);
    private static final Duration STEP = Duration.ofSeconds(5);

    final MongoDatabase database;

    private final MongoClient client;
    private final List<AnnotationConfigApplicationContext> copies;
    private final PriorityQueue<Happening> future = new PriorityQueue<>(Comparator.comparing(Happening::at));
    private final Set<String> cancelled = new HashSet<>();
    private final List<Document> newRows = new ArrayList<>();
    private Instant now = Clock.systemUTC().instant().plus(Duration.ofDays(1)).truncatedTo(ChronoUnit.DAYS);
    private long serial;
    private int turn;

    private record Happening(Instant at, Runnable action) {}

    /**
     * What becomes of a code once it is due.
     *
     * @param receiptSeconds until it is known to be delivered; null for never
     * @param approvalSeconds until its user enters it; null for never
     */
    record Fate(Integer receiptSeconds, Integer approvalSeconds) {}

    /** What became of some requests. */
    static final class Results {
        final List<String> refusals = new ArrayList<>();
        int sent;
        int deferred;
    }

    /** Empties the database, which is far quicker than making its indexes again. */
    SimulatedSignUps(ConnectionString url, Map<String, String> settings) {
        client = MongoClients.create(url);
        database = client.getDatabase(url.getDatabase()).withWriteConcern(WriteConcern.W1.withJournal(false));
        database.listCollectionNames()
                .forEach(name -> database.getCollection(name).deleteMany(Filters.empty()));
        var binder = new Binder(new MapConfigurationPropertySource(settings));
        copies = List.of(newCopy(binder), newCopy(binder));
    }

    <T> T bean(Class<T> type) {
        return copies.get(turn++ / 7 % 2).getBean(type);
    }

    Instant now() {
        return now;
    }

    boolean isSlowed() {
        return !bean(Floods.class).slowed(now).isEmpty();
    }

    String newNumber() {
        return "+86138" + (10_000_000 + serial++);
    }

    /** Plans requests for new numbers, evenly over that time from now. */
    Results plan(int count, Duration time, IntFunction<Fate> fates) {
        return plan(count, time, fates, null);
    }

    Results plan(int count, Duration time, IntFunction<Fate> fates, String address) {
        var results = new Results();
        for (int i = 0; i < count; i++) {
            Fate fate = fates.apply(i);
            at(now.plus(time.multipliedBy(i).dividedBy(count)), () -> request(newNumber(), address, fate, results));
        }
        return results;
    }

    Results request(String to, Fate fate) {
        var results = new Results();
        request(to, null, fate, results);
        return results;
    }

    /** Moves the clock, and runs the periodic work every few seconds. */
    void run(Duration time) {
        run(time, STEP);
    }

    void run(Duration time, Duration step) {
        Instant end = now.plus(time);
        while (now.isBefore(end)) {
            Instant next = now.plus(step);
            while (!future.isEmpty() && !future.peek().at().isAfter(next)) {
                now = future.peek().at();
                future.remove().action().run();
            }
            now = next;
            writeRows();
            bean(CodeTracker.class).track();
            bean(FloodMonitor.class).judge();
            var flooded = isSlowed() ? List.of(SENDER) : List.<String>of();
            List<String> unwanted = bean(SentCodes.class).unwantedDeferred(flooded, now, Integer.MAX_VALUE);
            if (cancelled.addAll(unwanted)) {
                bean(SentCodes.class).markCancelled(unwanted);
            }
        }
    }

    /** Moves the clock over a time in which nothing happens. */
    void skip(Duration time) {
        assertThat(future).isEmpty();
        now = now.plus(time);
    }

    /** Codes that the application made itself, and sent as messages just now. */
    void sendAsMessages(int count) {
        IntStream.range(0, count).forEach(i -> newRows.add(row(newId(), Status.SUBMITTED)));
        writeRows();
        now = now.plusSeconds(1);
    }

    @Override
    public void close() {
        copies.forEach(AnnotationConfigApplicationContext::close);
        client.close();
    }

    private void request(String to, String address, Fate fate, Results results) {
        FloodGuard.Permit permit;
        try {
            permit = bean(FloodGuard.class)
                    .admit(
                            SENDER,
                            to,
                            address == null
                                    ? null
                                    : ClientAddress.parse(address).orElseThrow(),
                            now);
        } catch (Refusal refusal) {
            results.refusals.add(Json.name(refusal.code()));
            return;
        }
        String id = newId();
        bean(FloodGuard.class).sent(permit, id, permit.dueAt().plus(VALIDITY));
        results.deferred += permit.deferredUntil() == null ? 0 : 1;
        at(permit.dueAt(), () -> {
            if (!cancelled.contains(id)) {
                results.sent++;
                send(id, to, fate);
            }
        });
    }

    private void send(String id, String to, Fate fate) {
        newRows.add(row(id, Status.SUBMITTED));
        if (fate.receiptSeconds() != null) {
            at(now.plusSeconds(fate.receiptSeconds()), () -> newRows.add(row(id, Status.DELIVERED)));
        }
        if (fate.approvalSeconds() != null) {
            at(
                    now.plusSeconds(fate.approvalSeconds()),
                    () -> bean(FloodGuard.class).approved(SENDER, to, id, now));
        }
    }

    private void at(Instant time, Runnable action) {
        future.add(new Happening(time, action));
    }

    private String newId() {
        return new MessageIds(SECRET).mint(now, false, serial++, SENDER);
    }

    private Document row(String id, Status status) {
        return new Document("_id", id)
                .append("sequence", 1)
                .append("segments", 1)
                .append("platformFailed", false)
                .append("byPhone", false)
                .append("updatedAt", now)
                .append("sender", SENDER)
                .append("kind", Kind.OTP)
                .append("status", status)
                .append("channel", "aliyun")
                .append("taken", List.of(new TakenAttempt("aliyun", now, null, true, TakenAttempt.Result.OPEN)));
    }

    private void writeRows() {
        if (!newRows.isEmpty()) {
            database.getCollection("current")
                    .bulkWrite(newRows.stream()
                            .map(row -> new ReplaceOneModel<>(
                                    Filters.eq(row.get("_id")), row, new ReplaceOptions().upsert(true)))
                            .toList());
            newRows.clear();
        }
    }

    private AnnotationConfigApplicationContext newCopy(Binder settings) {
        var context = new AnnotationConfigApplicationContext();
        InstantSource moved = () -> now;
        context.registerBean(Clock.class, () -> moved.withZone(ZoneOffset.UTC));
        context.registerBean(Secret.class, () -> SECRET);
        context.registerBean(MongoDatabase.class, () -> database);
        context.registerBean(MongoOperations.class, () -> MongoMapping.operations(client, database));
        context.registerBean(RelaySettings.class, () -> settings.bindOrCreate("sms", RelaySettings.class));
        context.registerBean(
                VerificationSettings.class,
                () -> settings.bindOrCreate("sms.verifications", VerificationSettings.class));
        context.register(
                ClassUtils.resolveClassName("org.smsrelay.common.schema.CollectionIndexes", null),
                ThreadPoolTaskScheduler.class,
                Caches.class,
                SenderTeams.class,
                MessageIndex.class,
                MessageCounts.class,
                CodeLimits.class,
                VerificationCodes.class,
                VerifiedNumbers.class,
                AddressLimits.class,
                SenderTraffics.class,
                SentCodes.class,
                VerificationStats.class,
                FloodGuard.class,
                FloodMonitor.class,
                CodeTracker.class,
                Floods.class,
                CodeSurges.class,
                VerificationData.class);
        context.refresh();
        return context;
    }
}
