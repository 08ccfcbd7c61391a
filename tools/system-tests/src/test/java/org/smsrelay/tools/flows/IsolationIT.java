package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newName;
import static org.smsrelay.tools.system.Relay.newNumber;
import static org.smsrelay.tools.system.Relay.notice;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.server.BrokerAdmin;
import org.smsrelay.tools.stack.RunMode;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.TestSystem;

/** One platform's trouble, or one sender's campaign, holds up nobody else. */
@Tag("alone")
class IsolationIT {
    private static final Map<String, Object> AT_TENCENT = Map.of("id", "7");

    private static TestSystem system;
    private static Relay relay;

    @BeforeAll
    static void start() {
        system = TestSystem.separate(
                RunMode.SANDBOX,
                Map.of(
                        "SMS_ALIYUN_QPS",
                        "200",
                        "SMS_TENCENT_QPS",
                        "5",
                        "SMS_ALIYUN_TIMEOUT",
                        "4s",
                        "SMS_RECEIPTS_INTERVAL",
                        "2s"));
        relay = new Relay(system);
    }

    @AfterAll
    static void stop() {
        system.close();
    }

    @AfterEach
    void theTroubleEnds() {
        system.sandbox().delete("/faults");
        relay.api().call("PATCH", "/v1/switches", Map.of("platform", true), Map.of());
        relay.inDatabase(database -> {
            database.getCollection("breakers").drop();
            database.getCollection("installation").updateOne(Filters.eq("cache-versions"), Updates.inc("breakers", 1L));
        });
        eventually()
                .until(() -> relay.api()
                        .get("/v1/status")
                        .at("/channels/0/state")
                        .asString()
                        .equals("up"));
    }

    @Test
    void anotherSendersNoticeAndAnotherCampaignDoNotWaitForAList() {
        var template = relay.newTemplate();
        var first = sendLists(template, "first", 5);
        var second = sendLists(template, "second", 1);
        var to = newNumber();

        relay.newKey(newName("school"), "sender").post("/v1/messages", notice(to));

        eventually().until(() -> relay.calls(to) == 1 && relay.calls(second.get(100)) == 1);
        assertThat(relay.calls(first.getLast())).isZero();
        cancel("first", "second");
    }

    @Test
    void afterAPurgeOfTheDelayQueuesEverythingGoesOnceWithAnAlertThoughItsSenderHasACampaign() throws Exception {
        var numbers = Stream.generate(Relay::newNumber).limit(30).toList();
        var ids = relay.sendAll(notice(numbers, "delay", "18s"));
        eventually()
                .until(() -> !relay.api()
                        .get("/v1/messages?to=" + numbers.getLast())
                        .path("messages")
                        .isEmpty());
        relay.onBroker(channel -> {
            for (String rung : Topology.rungs()) {
                channel.queuePurge(rung);
            }
        });
        // At Tencent's low rate it lasts for minutes, without a load that would put the lists behind and so delay the
        // sweep.
        var campaign = Stream.generate(Relay::newNumber).limit(600).toList();
        relay.sendAll(Map.of(
                "to",
                campaign,
                "template",
                relay.newTemplate("tencent", AT_TENCENT),
                "channel",
                "tencent",
                "reference",
                "busy"));

        ids.forEach(id -> relay.awaitStatus(id, "delivered"));

        assertThat(waiting()).isGreaterThan(30);
        assertThat(numbers).allMatch(number -> relay.received(number).size() == 1);
        eventually().until(() -> !alert("jobs_lost").isEmpty());
        cancel("busy");
    }

    @Test
    void aHangLeavesFewUnknownAndHoldsUpNoOtherPlatform() {
        system.sandbox().post("/faults", Map.of("platform", "aliyun", "hang", true, "lose", true));
        var template = relay.newTemplate("fallback", false);
        var to = newNumber();
        sendLists(template, "hang", 2);
        Parallel.map(
                IntStream.range(0, 16).boxed().toList(),
                i -> Stream.generate(
                                () -> relay.send(Map.of("to", newNumber(), "template", template, "reference", "hang")))
                        .limit(80)
                        .toList());

        relay.awaitStatus(
                relay.send(
                        Map.of("to", to, "template", relay.newTemplate("tencent", AT_TENCENT), "channel", "tencent")),
                "delivered");

        var alert = eventually().until(() -> alert("held"), title -> title.matches("32[3-7]\\d .*"));
        var unknown = relay.api()
                .get("/v1/messages?status=unknown&reference=hang&limit=1000")
                .path("messages")
                .size();
        assertThat(unknown).as(alert).isBetween(5, 50);
        cancel("hang");
    }

    @Test
    void aPlatformThatThrottlesEverythingIsPassedOverWithAnAlert() {
        system.sandbox().post("/faults", Map.of("platform", "aliyun", "throttle", true));

        var id = relay.send(Map.of("to", newNumber(), "template", relay.newTemplate("tencent", AT_TENCENT)));

        assertThat(relay.awaitStatus(id, "delivered").path("channel").asString())
                .isEqualTo("tencent");
        assertThat(alert("breaker_platform")).contains("aliyun", "Throttling");
    }

    @Test
    void heldMessagesHaveNoJobsExpireOnTimeAndGoWhenThePlatformIsBack() {
        relay.api().call("PATCH", "/v1/switches", Map.of("platform", false), Map.of());
        var template = relay.newTemplate("fallback", false);
        eventually()
                .until(() -> relay.awaitLogged(relay.send(Map.of("to", newNumber(), "template", template)))
                        .path("status")
                        .asString()
                        .equals("queued"));
        var numbers = Stream.generate(Relay::newNumber).limit(300).toList();
        var held = relay.sendAll(Map.of("to", numbers, "template", template));
        var brief = relay.send(
                Map.of("to", newNumber(), "template", relay.newTemplate("fallback", false, "validFor", "5s")));

        relay.awaitStatus(brief, "expired");
        assertThat(relay.timeline(held.getLast())).containsExactly("queued", "queued");
        relay.inDatabase(database -> assertThat(database.getCollection("current")
                        .countDocuments(Filters.and(Filters.in("_id", held), Filters.regex("due.group", "^CHANNEL/"))))
                .isEqualTo(300));

        relay.api().call("PATCH", "/v1/switches", Map.of("platform", true), Map.of());
        held.forEach(id -> relay.awaitStatus(id, "delivered"));
        assertThat(numbers).allMatch(number -> relay.calls(number) == 1);
    }

    /** A closed connection does to its deliveries what the broker's {@code consumer_timeout} does. */
    @Test
    void deliveriesThatTheBrokerGivesOutAgainDoNotPileUpInTheDispatcher() {
        sendLists(relay.newTemplate(), "again", 10);
        eventually().until(() -> waiting() > 8000);
        var broker = new BrokerAdmin(system.backends());
        var connections = "vhosts" + URI.create(system.backends().amqpUrl()).getRawPath() + "/connections";

        eventually()
                .until(() -> broker.call("GET", connections, null).json(), open -> open.size() >= 3)
                .forEach(open -> broker.call(
                        "DELETE",
                        "connections/" + ApiClient.encode(open.path("name").asString()),
                        null));

        eventually()
                .ignoreExceptions()
                .during(Duration.ofSeconds(8))
                .atMost(Duration.ofSeconds(25))
                .until(() -> waiting() > 1000 && waiting() <= 10_000);
        cancel("again");
    }

    private static int waiting() {
        return relay.api().get("/v1/status").at("/queues/sms.send.normal").asInt();
    }

    private static List<String> sendLists(String template, String reference, int thousands) {
        var numbers = Stream.generate(Relay::newNumber).limit(1000L * thousands).toList();
        for (int from = 0; from < numbers.size(); from += 1000) {
            relay.sendAll(
                    Map.of("to", numbers.subList(from, from + 1000), "template", template, "reference", reference));
        }
        return numbers;
    }

    private static void cancel(String... references) {
        Stream.of(references)
                .forEach(reference -> relay.api().post("/v1/messages/cancel", Map.of("reference", reference)));
        eventually().until(() -> waiting() == 0);
    }

    private static String alert(String type) {
        return relay.api()
                .get("/v1/alerts")
                .path("alerts")
                .valueStream()
                .filter(alert -> alert.path("type").asString().equals(type))
                .map(alert -> alert.at("/title/en").asString())
                .findFirst()
                .orElse("");
    }
}
