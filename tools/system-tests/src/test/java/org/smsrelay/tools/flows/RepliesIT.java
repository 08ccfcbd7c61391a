package org.smsrelay.tools.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.flows.TeamSite.refusal;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newName;
import static org.smsrelay.tools.system.Relay.newNumber;
import static org.smsrelay.tools.system.Relay.notice;
import static org.smsrelay.tools.system.Relay.with;

import com.mongodb.client.model.Filters;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.json.Json;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.system.Listener;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.SideBySide;

/** What recipients write back, and the marketing that they can opt out of. */
class RepliesIT {
    private final Relay relay = Relay.shared();
    private final ApiClient api = relay.api();
    private final String to = newNumber();

    @Test
    @SideBySide
    void aReplyReachesItsOwnTeamAndOnlyThoseWhoAskedForIt() throws Exception {
        var north = TeamSite.make(relay);
        var south = TeamSite.make(relay);
        try (var asked = new Listener(204);
                var unasked = new Listener(204)) {
            var webhooks = List.of(
                    north.addWebhook(asked.origin(), "events", List.of("reply")),
                    north.addWebhook(unasked.origin()),
                    south.addWebhook(unasked.origin(), "events", List.of("reply")));
            relay.awaitStatus(south.send(to), "delivered");
            var id = north.send(to);
            relay.awaitStatus(id, "delivered");

            relay.onBroker(channel -> {
                var queue = channel.queueDeclare().getQueue();
                channel.queueBind(queue, "sms.events", "reply." + north.name() + "-app");
                relay.reply("aliyun", to, "怎么退订");
                var event = eventually().until(() -> channel.basicGet(queue, true), Objects::nonNull);
                assertThat(new String(event.getBody(), UTF_8)).contains(id, "+86" + to, "怎么退订");
            });

            assertThat(eventually().until(asked::calls, calls -> !calls.isEmpty()))
                    .allMatch(call -> call.field("text").equals("怎么退订")
                            && call.field("inReplyTo").equals(id));
            assertThat(column(north.app().get("/v1/replies").path("replies"), "inReplyTo"))
                    .containsExactly(id);
            assertThat(south.admin().get("/v1/replies?to=" + to).path("replies"))
                    .isEmpty();
            assertThat(scopes()).isEmpty();
            var optOut = "/v1/replies/" + asked.calls().getFirst().field("id") + "/opt-out";
            assertThat(refusal(south.admin().raw("POST", optOut, null))).isEqualTo("404 no_reply");
            north.clerk().post(optOut, null);
            assertThat(scopes()).containsExactly("marketing");
            assertThat(unasked.calls()).allMatch(call -> !call.field("status").isEmpty());
            column(Json.MAPPER.valueToTree(webhooks), "id").forEach(webhook -> api.delete("/v1/webhooks/" + webhook));
        }
    }

    @Test
    @SideBySide
    void aCopyIsStoredOnceAndTheSameWordsOnAnotherOccasionAgain() {
        var reply = Map.<String, Object>of("phone_number", to, "content", "拒收", "sequence_id", "1");
        push(reply);
        awaitTexts("拒收");
        api.delete("/v1/opt-outs/" + to);

        var bare = Map.<String, Object>of("phone_number", to, "content", "收到");
        push(reply, bare, bare);
        awaitTexts("收到", "拒收");
        relay.awaitStatus(relay.send(notice(to)), "delivered");
        push(bare);
        awaitTexts("收到", "收到", "拒收");
        assertThat(scopes()).isEmpty();

        push(with(reply, "sequence_id", "2"));
        awaitTexts("拒收", "收到", "收到", "拒收");
        assertThat(scopes()).containsExactly("marketing");
        var first = api.get("/v1/replies?limit=3&to=" + to);
        assertThat(column(
                        api.get("/v1/replies?to=" + to + "&cursor="
                                        + first.path("next").asString())
                                .path("replies"),
                        "text"))
                .containsExactly("拒收");
    }

    @Test
    @SideBySide
    void aPolledReplyOptsOutAndOneThatIsAlsoPushedIsStoredOnce() {
        relay.reply("tencent", to, "好的");
        awaitTexts("好的");

        relay.system().sandbox().post("/tencent/replies", Map.of("from", to, "text", "请退订"));

        awaitTexts("请退订", "好的");
        assertThat(scopes()).containsExactly("marketing");
    }

    @Test
    @SideBySide
    void aWaitingDeliveryHoldsNeitherNumberNorText() throws Exception {
        var site = TeamSite.make(relay);
        relay.awaitStatus(site.send(to), "delivered");
        try (var listener = new Listener(500)) {
            var webhook = site.addWebhook(listener.origin(), "events", "reply")
                    .path("id")
                    .asString();
            relay.reply("aliyun", to, "明天请假");

            relay.inDatabase(database -> {
                var waiting =
                        database.getCollection("delivery_backlog").find(Filters.eq("job.receiver.owner", webhook));
                assertThat(eventually().until(waiting::first, Objects::nonNull).toString())
                        .doesNotContain(to, "明天请假");
                database.getCollection("replies").deleteMany(Filters.eq("from", "+86" + to));
                eventually().until(() -> waiting.first() == null);
            });
            api.delete("/v1/webhooks/" + webhook);
        }
    }

    @Test
    @SideBySide
    void freeTextKeepsToTheRulesOfItsKind() {

        var sale = Map.<String, Object>of("to", to, "text", "促销", "kind", "marketing");
        var spent = TeamSite.make(relay, "monthlyBudget", "0");
        var code = with(sale, "text", "验证码731904", "kind", "otp");

        assertThat(refusal(api.raw("POST", "/v1/messages", sale))).isEqualTo("400 no_channel_for_text");
        assertThat(refusal(api.raw("POST", "/v1/messages", with(sale, "channel", "phone"))))
                .isEqualTo("400 not_for_phone");
        assertThat(refusal(api.raw("POST", "/v1/messages", notice(to, "kind", "otp"))))
                .isEqualTo("400 either_or");
        assertThat(refusal(relay.newKey(newName("free"), "sender", "team", spent.name(), "freeText", true)
                        .raw("POST", "/v1/messages", code)))
                .isEqualTo("429 budget_spent");
        assertThat(relay.awaitLogged(relay.send(code)).toString()).doesNotContain("731904");
        eventually().until(() -> column(relay.received(to), "text").equals(List.of("验证码731904")));
    }

    @Test
    @SideBySide
    void marketingWithoutItsEndingIsSavedWithAWarning() {
        var path = "/v1/templates/" + newName("sale");
        var template = Map.<String, Object>of(
                "kind", "marketing", "signature", "星光教育", "text", "促销，回T退订", "aliyun", Map.of("code", "SMS_9"));

        var saved = api.put(path, template);

        assertThat(column(saved.path("warnings"), "code")).containsExactly("no_opt_out_ending");
        assertThat(api.put(path, saved)).isEqualTo(saved);
        assertThat(api.put(path, with(template, "text", "促销，拒收请回复R")).has("warnings"))
                .isFalse();
        api.delete(path);
    }

    @Test
    @SideBySide
    void anOperatorReadsTheInboxAndOptsOutWithOneClick() {
        relay.awaitStatus(relay.send(notice(to)), "delivered");
        relay.reply("aliyun", to, "<b>怎么退订</b>");

        ConsoleScript.run(relay, "replies.js", Map.of("FROM", to));

        assertThat(scopes()).containsExactly("marketing");
    }

    /** Pushes again after a 503, as Aliyun does. */
    private void push(Object... replies) {
        var dispatcher = new ApiClient(relay.system().url(Service.DISPATCHER), "");
        var path = relay.receiptPath("aliyun");
        eventually().until(() -> dispatcher.raw("POST", path, List.of(replies)).status() == 200);
    }

    private void awaitTexts(String... newestFirst) {
        eventually()
                .untilAsserted(() -> assertThat(
                                column(api.get("/v1/replies?to=" + to).path("replies"), "text"))
                        .containsExactly(newestFirst));
    }

    private List<String> scopes() {
        return column(api.get("/v1/opt-outs?to=" + to).path("optOuts"), "scope");
    }
}
