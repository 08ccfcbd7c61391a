package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.engine.MessageStore;
import org.smsrelay.common.index.IndexWriter;
import org.smsrelay.common.index.MessageIndex;
import org.smsrelay.common.index.MessageSummary;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.EventRef;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Holder;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.log.UnreadableHistory;
import org.smsrelay.common.message.Body;
import org.smsrelay.common.message.Content;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Mode;
import org.smsrelay.common.message.Origin;
import org.smsrelay.common.message.PlatformTemplate;
import org.smsrelay.common.message.Priority;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Terms;
import org.smsrelay.common.months.ClosedMonths;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.MongoMapping;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.TestServers;
import org.springframework.scheduling.support.NoOpTaskScheduler;

/** The log and {@code current} against real MongoDB. */
class LogIT {
    private static final MessageIds IDS = new MessageIds(new Secret("s".repeat(32)));
    private static final Instant NOW = Instant.parse("2030-01-31T15:59:59Z");

    private static MongoClient client;
    private static MongoDatabase database;
    private static MessageLog log;

    @BeforeAll
    static void connect() {
        var url = TestServers.shared().fresh().mongodbUrl();
        client = MongoClients.create(url);
        database = client.getDatabase(new ConnectionString(url).getDatabase());
        var months = new ClosedMonths(new Caches(MongoMapping.operations(client, database), new NoOpTaskScheduler()));
        log = new MessageLog(database, months);
    }

    @AfterAll
    static void disconnect() {
        client.close();
    }

    @Test
    void ofManyRivalsInOneGroupEachMessageHasExactlyOneWinner() {
        var ids = IntStream.range(0, 30)
                .mapToObj(i -> IDS.mint(NOW, false, i, "a"))
                .toList();
        var rivals = Collections.nCopies(10, ids).stream().flatMap(List::stream).toList();

        var won = Parallel.map(rivals, id -> append(id, event(1, null)) ? id : "");

        assertThat(won.stream().filter(id -> !id.isEmpty())).containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void aLongHistoryReadsBackWholeFromTheMonthOfItsAcceptance() {
        var id = IDS.mint(Instant.parse("2030-03-31T23:59:59.999Z"), false, 1, "a");
        var events = IntStream.rangeClosed(1, 20)
                .mapToObj(i -> event(i, i == 1 ? message(id) : null))
                .toList();
        events.forEach(event -> append(id, event));

        assertThat(log.load(id).events()).isEqualTo(events);
        assertThat(database.getCollection("sms_203003").countDocuments()).isEqualTo(20);
        assertThat(log.idsAfter(YearMonth.of(2030, 3), "")).containsExactly(id);
        assertThat(log.idsAfter(YearMonth.of(2030, 3), id)).isEmpty();
    }

    @Test
    void anEventThatIsGoneOrCannotBeDecodedIsNamedAndSpoilsNoOtherRead() {
        var good = IDS.mint(NOW, false, 97, "a");
        var bad = IDS.mint(NOW, false, 98, "a");
        List.of(good, bad).forEach(id -> append(id, event(1, message(id))));
        database.getCollection("sms_203001")
                .updateOne(Filters.eq(bad + ":0001"), Updates.set("event.status", "TELEPORTED"));

        assertThatThrownBy(() -> log.loadAll(List.of(good, bad)))
                .isInstanceOfSatisfying(
                        UnreadableHistory.class, e -> assertThat(e.ids()).containsExactly(bad))
                .hasMessageContaining("TELEPORTED");
        assertThatThrownBy(() -> log.loadThrough(List.of(EventRef.of(good, 2))))
                .hasMessageContaining("lacks its event 2");
        assertThat(log.load(good).sequence()).isOne();
    }

    @Test
    void aRowIsNeverReplacedByAnOlderOne() {
        var current = new MessageIndex(database);
        var id = IDS.mint(NOW, false, 99, "a");
        var early = History.empty(id).plus(event(1, message(id)));

        var writer = new IndexWriter(database, message -> "", history -> history, Clock.systemUTC());
        writer.rewrite(List.of(early.plus(event(2, null))));
        writer.rewrite(List.of(early));

        assertThat(current.findByIds(List.of(id)))
                .extracting(MessageSummary::sequence)
                .containsExactly(2);
    }

    @Test
    void currentCanBeRebuiltFromTheLog() {
        var relay = Relay.shared();
        var to = Relay.newNumber();
        var id = relay.send(Map.of("to", to, "text", "$sequence", "delay", "1h"));
        Relay.eventually()
                .until(() -> relay.api()
                                .get("/v1/messages?to=" + to)
                                .path("messages")
                                .size()
                        == 1);
        var name = new ConnectionString(relay.system().backends().mongodbUrl()).getDatabase();
        assertThat(client.getDatabase(name)
                        .getCollection("current")
                        .deleteOne(Filters.eq(id))
                        .getDeletedCount())
                .isOne();

        relay.api().post("/v1/current/rebuild", null);

        var rows = relay.api().get("/v1/messages?to=" + to).path("messages");
        assertThat(Relay.column(rows, "id")).containsExactly(id);
        assertThat(Relay.column(rows, "text")).containsExactly("$sequence");
    }

    private static boolean append(String id, Event event) {
        return log.append(List.of(new MessageStore.NewEvent(History.empty(id), event, false)))
                .getFirst();
    }

    private static Event event(int sequence, Message message) {
        return new Event(
                sequence,
                NOW,
                Status.QUEUED,
                null,
                0,
                null,
                null,
                null,
                WaitingFor.RETRY,
                NOW,
                null,
                new Holder("p", "i"),
                null,
                message,
                null,
                null,
                null,
                null);
    }

    private static Message message(String id) {
        var content = new Content(
                Kind.NOTICE,
                "t",
                "星光",
                Body.plain("停课", Map.of("名", "值")),
                1,
                Map.of("aliyun", new PlatformTemplate("SMS_9", List.of("名"))),
                true);
        return new Message(
                id,
                "+8613800138000",
                Mode.LIVE,
                content,
                new Terms(NOW, NOW, Priority.LOW, null, 3, false),
                new Origin("a", "r", null, null, null, null, null));
    }
}
