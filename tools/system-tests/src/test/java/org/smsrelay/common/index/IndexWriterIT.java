package org.smsrelay.common.index;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Updates;
import com.mongodb.event.CommandListener;
import com.mongodb.event.CommandStartedEvent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.engine.Change;
import org.smsrelay.common.lifecycle.Effect;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.EventRef;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.smsrelay.common.message.Body;
import org.smsrelay.common.message.Content;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Mode;
import org.smsrelay.common.message.Origin;
import org.smsrelay.common.message.Priority;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Terms;
import org.smsrelay.common.schema.Migrations;
import org.smsrelay.common.store.MongoMapping;
import org.smsrelay.common.teams.SenderScope;
import org.smsrelay.tools.system.TestServers;

/** The index against real MongoDB, written in any order. */
class IndexWriterIT {
    private static final Instant NOW = Instant.parse("2030-01-31T12:00:00Z");

    @Test
    void inAnyOrderTheLatestEventStandsAndTheSweepSeesExactlyWhatWasNeverWritten() {
        var url = new ConnectionString(TestServers.shared().fresh().mongodbUrl());
        try (var client = MongoClients.create(url)) {
            var database = client.getDatabase(url.getDatabase());
            var due = new DueMessages(database, new MessageIndex(database));
            var writer = new IndexWriter(database, message -> "", history -> history, Clock.fixed(NOW, ZoneOffset.UTC));
            var random = new Random(1);
            for (int run = 0; run < 40; run++) {
                var id = new MessageIds(new Secret("s".repeat(32))).mint(NOW, false, run, "a");
                var order = new ArrayList<>(List.of(1, 2, 3, 4));
                Collections.shuffle(order, random);
                int lost = order.removeLast();

                order.forEach(sequence -> writer.write(List.of(IndexEntry.of(change(id, sequence)))));

                var events = IntStream.rangeClosed(1, 4)
                        .mapToObj(sequence -> EventRef.of(id, sequence))
                        .toList();
                assertThat(due.firstMissing(events)).as("%s", order).isEqualTo(Map.of(id, lost));
                writer.write(List.of(IndexEntry.of(change(id, lost))));
                assertThat(due.firstMissing(events)).isEmpty();
                var row = database.getCollection("current", MessageSummary.class)
                        .find(Filters.eq(id))
                        .first();
                assertThat(row.sequence()).isEqualTo(4);
                assertThat(row.due().at()).isEqualTo(NOW.plusSeconds(4).plus(Due.GRACE));
            }
        }
    }

    @Test
    void aLongBatchIsWrittenWholeInShortCallsAlsoWhenItIsRepeated() {
        var url = new ConnectionString(TestServers.shared().fresh().mongodbUrl());
        var statements = new CopyOnWriteArrayList<Integer>();
        try (var client = countingStatements(url, statements)) {
            var database = client.getDatabase(url.getDatabase());
            var writer = new IndexWriter(database, message -> "", history -> history, Clock.fixed(NOW, ZoneOffset.UTC));
            var minter = new MessageIds(new Secret("s".repeat(32)));
            var ids = IntStream.range(0, 450)
                    .mapToObj(i -> minter.mint(NOW, false, i, "a"))
                    .toList();

            for (int sequence : List.of(1, 1, 2)) {
                writer.write(ids.stream()
                        .map(id -> IndexEntry.of(change(id, sequence)))
                        .toList());
            }

            assertThat(database.getCollection("current").countDocuments(Filters.eq("sequence", 2)))
                    .isEqualTo(450);
            assertThat(Collections.max(statements)).isEqualTo(100);
        }
    }

    @Test
    void messagesOfDifferentCallsShareTheirNextUpdateAndKeepTheirVendorIds() {
        var url = new ConnectionString(TestServers.shared().fresh().mongodbUrl());
        var statements = new CopyOnWriteArrayList<Integer>();
        try (var client = countingStatements(url, statements)) {
            var database = client.getDatabase(url.getDatabase());
            var writer = new IndexWriter(database, message -> "", history -> history, Clock.fixed(NOW, ZoneOffset.UTC));
            var minter = new MessageIds(new Secret("s".repeat(32)));
            var ids = IntStream.range(0, 20)
                    .mapToObj(i -> minter.mint(NOW, false, i, "a"))
                    .toList();

            for (int sequence : List.of(1, 2, 3)) {
                statements.clear();
                writer.write(ids.stream()
                        .map(id -> IndexEntry.of(change(id, sequence, "vendor-" + id)))
                        .toList());
            }

            assertThat(Collections.max(statements)).isOne();
            assertThat(database.getCollection("current", MessageSummary.class).find())
                    .hasSize(20)
                    .allMatch(row -> row.sequence() == 3 && row.vendorIds().equals(List.of("vendor-" + row.id())));
        }
    }

    @Test
    void aMessageCountsOnTheDayOnWhichItWentOrIsDueAlsoIfAnEarlierReleaseListedIt() {
        var url = new ConnectionString(TestServers.shared().fresh().mongodbUrl());
        try (var client = MongoClients.create(url)) {
            var database = client.getDatabase(url.getDatabase());
            var counts = new MessageCounts(database, new MessageIndex(database));
            var midnight = Instant.parse("2030-01-30T16:00:00Z");
            var end = midnight.plus(Duration.ofDays(1));
            var before = midnight.minusSeconds(120);
            var writer = new IndexWriter(database, message -> "", history -> history, Clock.fixed(NOW, ZoneOffset.UTC));
            writer.rewrite(List.of(
                    history(before, midnight.plusSeconds(480), Status.CANCELLED, NOW),
                    history(before, before, Status.EXPIRED, NOW),
                    history(NOW, NOW.plus(Duration.ofDays(300)), Status.SCHEDULED, NOW),
                    history(NOW, NOW, Status.QUEUED, NOW)));

            assertThat(counts.today(midnight, end))
                    .containsEntry(Status.CANCELLED, 1L)
                    .containsEntry(Status.QUEUED, 1L)
                    .containsEntry(Status.EXPIRED, 0L)
                    .containsEntry(Status.SCHEDULED, 0L);
            var rows = database.getCollection("current");
            rows.updateMany(Filters.empty(), Updates.unset("countedAt"));
            rows.createIndex(Indexes.ascending("waitingFor", "expiresAt"));
            new Migrations(MongoMapping.operations(client, database)).run(NOW);
            writer.rewrite(List.of(history(before.minusSeconds(1), before.minusSeconds(1), Status.SENDING, NOW)));

            assertThat(counts.groups(SenderScope.ALL, midnight, end))
                    .extracting(MessageCounts.Group::status)
                    .containsExactlyInAnyOrder(Status.CANCELLED, Status.QUEUED, Status.SENDING);
        }
    }

    private static History history(Instant acceptedAt, Instant sendAt, Status status, Instant at) {
        var id = new MessageIds(new Secret("s".repeat(32))).mint(acceptedAt, sendAt.isAfter(acceptedAt), 1, "a");
        var sample = change(id, 1).history().message().orElseThrow();
        var message = new Message(
                id,
                sample.to(),
                Mode.LIVE,
                sample.content(),
                new Terms(sendAt, sendAt.plusSeconds(60), Priority.NORMAL, null, 3, false),
                sample.origin());
        return History.empty(id)
                .plus(new Event(
                        1, at, status, null, 0, null, null, null, null, null, null, null, null, message, null, null,
                        null, null));
    }

    @Test
    void theSweepSkipsOnlyTheEventsThatThisProcessIndexed() {
        var recent = new RecentlyIndexed();
        var events = IntStream.rangeClosed(1, 3)
                .mapToObj(sequence -> EventRef.of("m", sequence))
                .toList();

        recent.add(IndexEntry.of(change("m", 2)));

        assertThat(recent.others(events)).containsExactly(events.getFirst(), events.getLast());
    }

    private static Change change(String id, int sequence) {
        return change(id, sequence, null);
    }

    /** The vendor's id comes with the second event. */
    private static Change change(String id, int sequence, String vendorId) {
        var message = new Message(
                id,
                "+8613800138000",
                Mode.LIVE,
                new Content(Kind.NOTICE, null, null, Body.plain("$text", Map.of()), 1, Map.of(), true),
                new Terms(NOW, NOW.plusSeconds(60), Priority.NORMAL, null, 3, false),
                new Origin("a", null, null, null, null, null, null));
        var history = new History(
                id,
                IntStream.rangeClosed(1, sequence)
                        .mapToObj(i -> new Event(
                                i,
                                NOW,
                                Status.QUEUED,
                                null,
                                0,
                                null,
                                null,
                                null,
                                WaitingFor.RETRY,
                                NOW.plusSeconds(i),
                                null,
                                null,
                                i == 2 ? vendorId : null,
                                i == 1 ? message : null,
                                null,
                                null,
                                null,
                                null))
                        .toList());
        return new Change(history, sequence, Effect.following(history.last()));
    }

    private static MongoClient countingStatements(ConnectionString url, List<Integer> statements) {
        var settings = MongoClientSettings.builder()
                .applyConnectionString(url)
                .addCommandListener(new CommandListener() {
                    @Override
                    public void commandStarted(CommandStartedEvent event) {
                        statements.add(event.getCommand()
                                .getArray("updates", new BsonArray())
                                .size());
                    }
                });
        return MongoClients.create(settings.build());
    }
}
