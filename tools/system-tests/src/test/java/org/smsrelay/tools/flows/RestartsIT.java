package org.smsrelay.tools.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.smsrelay.tools.system.Relay.code;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newName;
import static org.smsrelay.tools.system.Relay.newNumber;
import static org.smsrelay.tools.system.Relay.notice;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Indexes;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.store.Mongo;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.client.Multipart;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.TestServers;
import org.smsrelay.tools.system.TestSystem;
import org.smsrelay.tools.system.Visitor;

/** These stop parts of the shared system, so each does as much as it can with one restart. */
class RestartsIT {
    private final Relay relay = Relay.shared();
    private final TestSystem system = relay.system();

    @Test
    void sigtermFinishesTheCallInFlightAndMessagesWaitForTheNextDispatcher() {
        var inFlight = newNumber();
        relay.fault(inFlight, "latencyMs", 3000);
        var finished = relay.send(notice(inFlight));
        eventually().until(() -> relay.calls(inFlight) == 1);

        system.stop(Service.DISPATCHER);
        assertThat(relay.timeline(finished)).containsExactly("queued", "sending aliyun", "submitted aliyun");

        var unsent = newNumber();
        var reference = newName("campaign");
        var waiting = relay.send(notice(newNumber()));
        var cancelled = relay.send(notice(unsent));
        var withdrawn = relay.send(notice(unsent, "reference", reference));
        var expiresAt = Clock.systemUTC().instant().plusSeconds(4);
        var stale = relay.send(notice(unsent, "expiresAt", expiresAt.toString()));
        assertThat(relay.get(waiting).path("status").asString()).isEqualTo("queued");
        relay.api().post("/v1/messages/" + cancelled + "/cancel", null);
        relay.api().post("/v1/messages/cancel", Map.of("reference", reference));
        var byHand = newNumber();
        var template = relay.newTemplate();
        relay.api()
                .call(
                        "POST",
                        "/v1/messages",
                        Map.of("to", byHand, "template", template, "strict", true),
                        Map.of("Idempotency-Key", byHand));
        var again = new Multipart(Map.of("template", template), "list.csv", byHand.getBytes(UTF_8));
        assertThat(relay.api()
                        .post("/v1/batches?preview=true", again)
                        .path("alreadySent")
                        .asInt())
                .as("in no list yet")
                .isOne();
        eventually().until(() -> Clock.systemUTC().instant().isAfter(expiresAt));
        system.start(Service.DISPATCHER);

        relay.awaitStatus(finished, "delivered");
        relay.awaitStatus(waiting, "delivered");
        relay.awaitStatus(withdrawn, "cancelled");
        relay.awaitStatus(stale, "expired");
        assertThat(relay.awaitLogged(cancelled).path("status").asString()).isEqualTo("cancelled");
        assertThat(relay.calls(unsent)).isZero();
    }

    @Test
    void aFullQueueRefusesItsPriorityOnlyAndADryRunSendsNothing() {
        var to = newNumber();
        try {
            system.stop(Service.DISPATCHER);
            system.restart(Service.API, Map.of("SMS_QUEUE_CAPACITY", "2", "SMS_DRY_RUN", "true"));
            var ids = new ArrayList<>(relay.sendAll(notice(List.of(to, newNumber()), "priority", "low")));

            var refused = eventually()
                    .until(
                            () -> relay.api().raw("POST", "/v1/messages", notice(to, "priority", "low")),
                            answer -> answer.status() == 503);
            assertThat(refused.headers().firstValue("Retry-After")).isPresent();
            ids.add(relay.send(code(to)));
            ids.add(relay.send(Map.of("to", to, "text", "停课")));

            // The stamp decides, though this dispatcher knows nothing of the dry run.
            system.start(Service.DISPATCHER);
            ids.forEach(id -> relay.awaitStatus(id, "dry_run"));
            assertThat(relay.calls(to)).isZero();
            assertThat(relay.received(to)).isEmpty();
        } finally {
            system.stop(Service.API);
        }
    }

    @Test
    void scheduledMessagesAndABatchWhoseApiWasKilledSurviveARestartOfEverything() {
        var to = newNumber();
        var soon = relay.awaitLogged(relay.send(notice(to, "delay", "15s")))
                .path("id")
                .asString();
        var far = relay.awaitLogged(relay.send(notice(to, "delay", "30d")))
                .path("id")
                .asString();
        system.stop(Service.DISPATCHER);
        var rows = Stream.generate(Relay::newNumber).limit(8).toList();
        // Rows that are left out fill pages too, so each number is on a page of its own.
        var file = "phone\n" + String.join("\n" + "12\n".repeat(500), rows);
        var form = new Multipart(Map.of("template", relay.newTemplate()), "list.csv", file.getBytes(UTF_8));
        var once = Map.of("Idempotency-Key", to);
        var batch =
                relay.api().call("POST", "/v1/batches", form, once).path("id").asString();
        system.kill(Service.API);

        system.restartEverything();

        assertThat(relay.api()
                        .call("POST", "/v1/batches", form, once)
                        .path("id")
                        .asString())
                .isEqualTo(batch);
        eventually()
                .until(() -> relay.api()
                                .get("/v1/batches/" + batch)
                                .at("/counts/delivered")
                                .asInt(0)
                        == rows.size());
        assertThat(rows).allMatch(number -> relay.received(number).size() == 1);

        relay.awaitStatus(soon, "delivered");
        assertThat(relay.calls(to)).isOne();
        assertThat(relay.api()
                        .post("/v1/messages/" + far + "/cancel", null)
                        .path("status")
                        .asString())
                .isEqualTo("cancelled");
    }

    @Test
    void whileMongoDbIsAwayMessagesAreAcceptedAndThenSentOnce() {
        var numbers = Stream.generate(Relay::newNumber).limit(20).toList();
        long parked = relay.api().get("/v1/status").at("/queues/sms.parked").asLong();
        var visitor = new Visitor(relay);
        visitor.signIn("key", system.adminKey());
        TestServers.shared().database().kill();

        var inASession = CompletableFuture.supplyAsync(visitor::session);
        var ids = relay.sendAll(notice(numbers));
        assertThat(relay.api()
                        .raw("GET", "/v1/messages/" + ids.getFirst(), null)
                        .status())
                .isEqualTo(503);
        assertThat(inASession.join().json().path("code").asString()).isEqualTo("unavailable");
        var url = new ConnectionString(system.backends().mongodbUrl() + "&serverSelectionTimeoutMS=100");
        try (var client = MongoClients.create(url)) {
            var expiring = client.getDatabase(url.getDatabase()).getCollection(newName("starting"));
            var starting = CompletableFuture.runAsync(
                    () -> Mongo.atStart(() -> expiring.createIndex(Indexes.ascending("at"))));
            TestServers.shared().start();
            starting.join();
            assertThat(expiring.listIndexes()).hasSize(2);
        }

        eventually().ignoreExceptions().until(() -> relay.get(ids.getFirst()).isObject());
        ids.forEach(id -> relay.awaitStatus(id, "delivered"));
        assertThat(visitor.session().status()).isEqualTo(200);
        assertThat(numbers).allMatch(number -> relay.calls(number) == 1);
        assertThat(relay.api().get("/v1/status").at("/queues/sms.parked").asLong())
                .isEqualTo(parked);
    }

    @Test
    void whenTheBrokerIsKilledUnderLoadASenderThatRepeatsItsKeysLosesAndDoublesNothing() {
        var lists = Stream.generate(
                        () -> Stream.generate(Relay::newNumber).limit(50).toList())
                .limit(8)
                .toList();
        var half = new CountDownLatch(lists.size() / 2);
        var sending = CompletableFuture.supplyAsync(() -> lists.stream()
                .flatMap(list -> {
                    half.countDown();
                    var answer = eventually()
                            .until(
                                    () -> relay.api()
                                            .raw(
                                                    "POST",
                                                    "/v1/messages",
                                                    notice(list),
                                                    Map.of("Idempotency-Key", list.getFirst())),
                                    repeat -> repeat.status() != 503);
                    return column(answer.json().path("messages"), "id").stream();
                })
                .toList());
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(() -> half.getCount() == 0);

        TestServers.shared().broker().kill();
        TestServers.shared().start();

        assertThat(sending.join()).hasSize(400).allSatisfy(id -> relay.awaitStatus(id, "delivered"));
        assertThat(lists.stream().flatMap(List::stream)).allMatch(number -> relay.calls(number) == 1);
    }

    @Test
    void anAlertIsOpenWhileTheBrokerIsAway() {
        Callable<Boolean> isOpen =
                () -> relay.api().get("/v1/alerts").findValuesAsString("type").contains("broker_away");
        try {
            TestServers.shared().broker().stop();
            eventually().until(isOpen);
        } finally {
            relay.system().startAll(Map.of());
        }
        eventually().until(isOpen, open -> !open);
    }

    @Test
    void aPushedReceiptIsTakenWithoutMongoDbAndRefusedWithoutTheBroker() {
        var number = newNumber();
        relay.fault(number, "receipt", "none");
        var id = relay.send(notice(number));
        relay.awaitStatus(id, "submitted");
        var dispatcher = new ApiClient(relay.system().url(Service.DISPATCHER), "");
        var path =
                relay.api().get("/v1/platforms").at("/platforms/0/receiptPath").asString();
        var reports = List.of(Map.of("phone_number", number, "success", true, "out_id", id + "-1"));
        try {
            TestServers.shared().database().stop();
            eventually().until(() -> dispatcher.raw("POST", path, reports).status() == 200);
            TestServers.shared().broker().stop();
            assertThat(dispatcher.raw("POST", path, reports).status()).isEqualTo(503);
        } finally {
            relay.system().startAll(Map.of());
        }
        relay.awaitStatus(id, "delivered");
    }
}
