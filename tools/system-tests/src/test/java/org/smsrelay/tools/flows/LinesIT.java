package org.smsrelay.tools.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.message.Secret;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.stack.RunMode;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.system.FreePorts;
import org.smsrelay.tools.system.Node;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.TestSystem;
import tools.jackson.databind.JsonNode;

/** Two dispatchers and a line that allows one connection, against a gateway that is not ours. A spare line stands by. */
class LinesIT {

    private static final String LONG = "长".repeat(62) + "😀" + "文".repeat(30);
    private static final AtomicLong NUMBERS = new AtomicLong(1_580_000_000L);

    private static Process process;
    private static ApiClient gateway;
    private static Map<String, String> settings;
    private static TestSystem system;
    private static Daemon second;
    private static Relay relay;

    /** In the order of the last digits that ask for them. */
    private enum Treatment {
        USUAL,
        EARLY_RECEIPT,
        CUT,
        SECOND_PART_FAILS,
        SECOND_PART_REFUSED,
        LAST_RECEIPT_WAITS;

        @SuppressWarnings("EnumOrdinal")
        String number() {
            return NUMBERS.incrementAndGet() + Integer.toString(ordinal());
        }
    }

    @BeforeAll
    static void start() throws IOException {
        try (var script = LinesIT.class.getResourceAsStream("smpp-gateway.js")) {
            process = Node.with("smpp", List.of("smpp@0.5.1"))
                    .command("-e", new String(script.readAllBytes(), UTF_8))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        }
        String[] ports = process.inputReader().readLine().split(" ", -1);
        gateway = new ApiClient("http://127.0.0.1:" + ports[0], "");
        settings = new HashMap<>(Map.of("SMS_PLATFORMS", "line,spare"));
        for (String name : List.of("line", "spare")) {
            Map.of(
                            "TYPE",
                            "smpp",
                            "HOST",
                            "127.0.0.1",
                            "PORT",
                            ports[1],
                            "SYSTEM_ID",
                            name,
                            "PASSWORD",
                            "secret",
                            "SOURCE",
                            "10690000",
                            "ID_BASES",
                            "hex-decimal",
                            "KEEP_ALIVE",
                            "1s",
                            "TIMEOUT",
                            "1m")
                    .forEach((key, value) -> settings.put("SMS_" + name.toUpperCase(Locale.ROOT) + "_" + key, value));
        }
        system = TestSystem.separate(RunMode.LIVE, settings);
        second = system.startCopy(Service.DISPATCHER, FreePorts.next(), settings);
        relay = new Relay(system);
        Map.of("short", "停课", "long", LONG)
                .forEach((name, text) -> relay.api()
                        .put(
                                "/v1/templates/" + name,
                                Map.of(
                                        "kind",
                                        "notice",
                                        "signature",
                                        "星光",
                                        "text",
                                        text,
                                        "line",
                                        Map.of(),
                                        "spare",
                                        Map.of())));
    }

    @AfterAll
    static void stop() {
        process.destroy();
        if (second != null) {
            second.kill();
        }
        if (system != null) {
            system.close();
        }
    }

    @AfterEach
    void theLimitHeldAndNothingWentElsewhere() {
        assertThat(state().path("mostBinds").asInt()).isOne();
        assertThat(column(state().path("parts"), "account")).doesNotContain("spare");
    }

    @Test
    void everyMessageGoesOnceWhicheverDispatcherGetsIt() {
        var numbers = Stream.generate(Treatment.USUAL::number).limit(120).toList();
        var ids = new ArrayList<>(relay.sendAll(Map.of("to", numbers.subList(20, 120), "template", "short")));
        numbers.subList(0, 20).forEach(to -> ids.add(send(to, "short")));

        ids.forEach(id -> relay.awaitStatus(id, "delivered"));

        assertThat(numbers).allSatisfy(to -> assertThat(partsTo(to)).containsExactly("【星光】停课"));
        assertThat(ids)
                .allSatisfy(id -> assertThat(relay.timeline(id))
                        .filteredOn("sending line"::equals)
                        .hasSize(1));
        eventually().until(() -> state().path("keepAlives").asInt() > 0);
    }

    @Test
    void aReceiptMayComeBeforeTheAnswer() {
        relay.awaitStatus(send(Treatment.EARLY_RECEIPT.number(), "long"), "delivered");
    }

    @Test
    void aReceiptThatMatchesNothingYetWaitsEncryptedInMongoDbAndIsTriedAgain() throws Exception {
        String to = Treatment.USUAL.number();
        var receipt = Map.of("id", "unheard-of", "number", to, "delivered", true, "code", "DELIVRD");
        byte[] push = Json.bytes(Map.of("platform", "line", "misses", 0, "parts", List.of(receipt)));
        var secret = new Secret(system.installation().secret());

        relay.onBroker(channel -> channel.basicPublish("", Topology.PUSHES, null, push));

        relay.inDatabase(database -> eventually()
                .untilAsserted(() -> assertThat(
                                database.getCollection("waiting_pushes").find())
                        .anySatisfy(waiting -> {
                            assertThat(waiting.toJson()).doesNotContain(to);
                            assertThat(secret.decrypt(waiting.getString("sealed")))
                                    .contains(to)
                                    .containsPattern("\"misses\":[2-9]");
                        })));
    }

    @Test
    void aLongTextIsDeliveredWithItsLastPartEvenAfterTheDispatchersHaveDied() {
        String to = Treatment.LAST_RECEIPT_WAITS.number();
        String id = send(to, "long");
        relay.awaitStatus(id, "submitted");
        assertThat(partsTo(to)).containsExactly("【星光】" + "长".repeat(62), "😀" + "文".repeat(30));
        eventually().until(() -> state().path("unacknowledged").asInt() == 0);
        int binds = state().path("binds").asInt();

        system.kill(Service.DISPATCHER);
        second.kill();
        system.start(Service.DISPATCHER, settings);
        String meanwhile = send(Treatment.USUAL.number(), "short");
        second = system.startCopy(Service.DISPATCHER, FreePorts.next(), settings);

        relay.awaitStatus(meanwhile, "delivered");
        assertThat(state().path("binds").asInt()).isGreaterThan(binds);
        assertThat(relay.get(id).path("status").asString()).isEqualTo("submitted");
        gateway.get("/release");
        relay.awaitStatus(id, "delivered");
    }

    @Test
    void aFailedPartFailsTheMessage() {
        relay.awaitStatus(send(Treatment.SECOND_PART_FAILS.number(), "long"), "failed");
    }

    @Test
    void aRefusedPartLeavesTheMessageToAPerson() {
        relay.awaitField(send(Treatment.SECOND_PART_REFUSED.number(), "long"), "waitingFor", "review");
    }

    @Test
    void aCutLeavesTheMessageToAPersonAndTheLineReconnects() {
        String to = Treatment.CUT.number();
        assertThat(relay.awaitField(send(to, "short"), "waitingFor", "review").toString())
                .contains("CONNECTION_LOST");

        relay.awaitStatus(send(Treatment.USUAL.number(), "short"), "delivered");
        assertThat(partsTo(to)).hasSize(1);
    }

    @Test
    void aStopWordOptsOut() {
        String to = Treatment.USUAL.number();
        relay.awaitStatus(send(to, "short"), "delivered");

        gateway.get("/stop/86" + to);

        eventually()
                .until(() -> column(relay.api().get("/v1/opt-outs?to=" + to).path("optOuts"), "by")
                        .contains("line"));
    }

    private static String send(String to, String template) {
        return relay.send(Map.of("to", to, "template", template));
    }

    private static JsonNode state() {
        return gateway.get("/");
    }

    private static List<String> partsTo(String to) {
        return state().path("parts")
                .valueStream()
                .filter(part -> part.path("to").asString().equals("86" + to))
                .map(part -> part.path("text").asString())
                .toList();
    }
}
