package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.system.Relay.code;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newName;
import static org.smsrelay.tools.system.Relay.newNumber;
import static org.smsrelay.tools.system.Relay.notice;

import com.mongodb.client.model.Filters;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.SideBySide;

/** Verification codes, opt-outs and the allowed countries. */
class RecipientsIT {
    private static final String START = "/v1/verifications";

    private final Relay relay = Relay.shared();
    private final ApiClient api = relay.api();
    private final String to = newNumber();
    private final String template = newName("t");

    @Test
    @SideBySide
    void aCodeIsApprovedOnceAndOnlyForItsSender() throws Exception {
        var code = sendCode();

        assertThat(check(relay.newKey(newName("other"), "sender"), code)).isEqualTo("expired");
        assertThat(check(api, "wrong")).isEqualTo("wrong");
        assertThat(checkTogether(code)).containsOnlyOnce("approved").containsOnly("approved", "expired");
    }

    @Test
    @SideBySide
    void guessesAtTheSameMomentGetFiveTriesInAll() throws Exception {
        var code = sendCode();

        var verdicts = checkTogether("wrong");

        assertThat(verdicts)
                .containsOnly("wrong", "locked")
                .filteredOn("wrong"::equals)
                .hasSize(5);
        assertThat(check(api, code)).isEqualTo("locked");
    }

    @Test
    @SideBySide
    void aSecondCodeWaitsAMinuteAndThenReplacesTheFirst() {
        var first = sendCode();
        var refused = api.raw("POST", START, request());
        assertThat(refused.status()).isEqualTo(429);
        assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, 60L);

        forgetTheLimits();
        var second = sendCode();

        assertThat(Stream.of(first, second)
                        .distinct()
                        .map(code -> check(api, code))
                        .toList())
                .endsWith("approved")
                .containsOnlyOnce("approved");
    }

    @Test
    @SideBySide
    void aCodeExpiresWithItsTemplate() {
        putTemplate("otp", "${code}", "validFor", "PT3S");
        var expiresAt =
                Instant.parse(api.post(START, request()).path("expiresAt").asString());

        eventually().until(() -> Clock.systemUTC().instant().isAfter(expiresAt));

        assertThat(check(api, "wrong")).isEqualTo("expired");
    }

    @Test
    @SideBySide
    void aRefusedRequestUsesUpNoLimit() {
        putTemplate("otp", "${code}，${minutes}分钟");
        var name = newName("app");
        var spent = relay.newKey(name, "sender", "dailyLimit", 1);
        spent.post("/v1/messages", notice(newNumber()));
        var request = Relay.with(request(), "params", Map.of("minutes", 10));

        assertThat(spent.raw("POST", START, request()).body()).contains("params.minutes");
        assertThat(spent.raw("POST", START, request).body()).contains("dailyLimit");

        assertThat(relay.newKey(name, "sender").raw("POST", START, request).status())
                .isEqualTo(202);
    }

    @Test
    @SideBySide
    void onlyACodeTemplateAndASenderWillDo() {
        assertThat(api.raw("POST", START, Map.of("to", to, "template", "class-reminder"))
                        .body())
                .contains("kind otp");
        assertThat(relay.newKey(newName("op"), "operator")
                        .raw("POST", START, request())
                        .status())
                .isEqualTo(403);
    }

    @Test
    @SideBySide
    void noWayInSendsAbroadButASearchLooksThere() {
        var abroad = "+85291234567";

        assertThat(List.of(
                        api.raw("POST", "/v1/messages", notice(List.of(to, abroad))),
                        api.raw("POST", START, Map.of("to", abroad, "template", "login-code")),
                        api.raw("POST", "/v1/drills", Map.of("to", abroad))))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(400);
                    assertThat(answer.body()).contains("sms.allowed-regions");
                });
        assertThat(api.get("/v1/messages?to=" + ApiClient.encode(abroad)).path("messages"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"aliyun", "tencent"})
    @SideBySide
    void aReplyStopsMarketingAndNeverWeakensABlock(String platform) {
        var blocked = newNumber();
        var polite = newNumber();
        api.put("/v1/opt-outs/" + blocked, Map.of("scope", "all"));
        putTemplate("marketing", "促销");

        reply(platform, blocked, "TD");
        reply(platform, polite, "谢谢");
        reply(platform, to, " ｔｄ。");
        eventually().until(() -> scopes(to).equals(List.of("marketing")));
        var ids = relay.sendAll(Map.of("to", List.of(to, polite), "template", template));

        assertThat(relay.awaitStatus(ids.getFirst(), "failed").path("reason").asString())
                .isEqualTo("opted_out");
        relay.awaitStatus(ids.getLast(), "delivered");
        relay.awaitStatus(relay.send(code(to)), "delivered");
        assertThat(relay.calls(to)).isOne();
        assertThat(scopes(blocked)).containsExactly("all");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aliyun", "phone"})
    @SideBySide
    void aBlockBarsEveryChannelUntilItIsLifted(String channel) {
        var operator = relay.newKey(newName("op"), "operator");
        operator.put("/v1/opt-outs/+86" + to, Map.of("scope", "all"));

        var id = relay.send(code(to, "channel", channel));
        assertThat(relay.awaitStatus(id, "failed").path("reason").asString()).isEqualTo("blocked");
        assertThat(relay.calls(to)).isZero();

        operator.delete("/v1/opt-outs/" + to);
        relay.awaitStatus(
                api.post("/v1/messages/" + id + "/resend", Map.of()).path("id").asString(), "delivered");
    }

    @Test
    @SideBySide
    void aBlockHoldsForWhatWasScheduledBeforeIt() {
        String other = Relay.newNumber();
        var ids = relay.sendAll(Relay.notice(List.of(to, other), "delay", "PT5S"));

        api.put("/v1/opt-outs/+86" + to, Map.of("scope", "all"));

        assertThat(relay.awaitStatus(ids.getFirst(), "failed").path("reason").asString())
                .isEqualTo("blocked");
        relay.awaitStatus(ids.getLast(), "delivered");
        assertThat(relay.calls(to)).isZero();
    }

    @Test
    @SideBySide
    void theListIsPagedAndForOperatorsOnly() {
        var numbers = List.of("+8619900000001", "+8619900000002");
        numbers.forEach(number -> api.put("/v1/opt-outs/" + number, Map.of("scope", "marketing")));

        var first = api.get("/v1/opt-outs?limit=1&cursor=8619900000000");
        var second = api.get("/v1/opt-outs?limit=1&cursor=" + first.path("next").asString());

        assertThat(Stream.of(first, second).flatMap(page -> column(page.path("optOuts"), "to").stream()))
                .isEqualTo(numbers);
        assertThat(api.raw("PUT", "/v1/opt-outs/" + to, Map.of("scope", "some")).status())
                .isEqualTo(400);
        assertThat(api.raw("DELETE", "/v1/opt-outs/" + to, null).status()).isEqualTo(404);
        assertThat(relay.newKey(newName("app"), "sender")
                        .raw("GET", "/v1/opt-outs", null)
                        .status())
                .isEqualTo(403);
    }

    private void putTemplate(String kind, String text, Object... more) {
        api.put(
                "/v1/templates/" + template,
                Relay.with(
                        Map.of(
                                "kind",
                                kind,
                                "signature",
                                template,
                                "text",
                                text,
                                "aliyun",
                                Map.of("code", "SMS_" + template)),
                        more));
    }

    private Map<String, Object> request() {
        return Map.of("to", to, "template", template);
    }

    /** Gives the code as the recipient reads it. */
    private String sendCode() {
        putTemplate("otp", "验证码${code}", "aliyun", Map.of("code", "SMS_1"));
        var message = relay.awaitStatus(api.post(START, request()).path("id").asString(), "delivered");
        var code = column(relay.received(to), "text").getLast().replaceAll(".*验证码([0-9]{6}).*", "$1");
        assertThat(code).matches("[0-9]{6}");
        assertThat(message.path("text").asString()).endsWith("验证码******");
        return code;
    }

    private String check(ApiClient client, String code) {
        return client.post(START + "/check", Relay.with(request(), "code", code))
                .path("status")
                .asString();
    }

    private List<String> checkTogether(String code) throws InterruptedException {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            return threads.invokeAll(Collections.<Callable<String>>nCopies(20, () -> check(api, code))).stream()
                    .map(Future::resultNow)
                    .toList();
        }
    }

    /** In place of waiting a minute. */
    private void forgetTheLimits() {
        relay.inDatabase(database -> database.getCollection("code_limits").deleteMany(Filters.regex("_id", to + "$")));
    }

    private List<String> scopes(String number) {
        return column(api.get("/v1/opt-outs?to=" + number).path("optOuts"), "scope");
    }

    /** Pushes again after a 503, which a busy machine can cause. */
    private void reply(String platform, String from, String text) {
        Object body = platform.equals("aliyun")
                ? List.of(Map.of("phone_number", from, "content", text, "dest_code", "1234", "sequence_id", 1))
                : Map.of("nationcode", "86", "mobile", from, "text", text, "sign", "星光教育", "time", 1457336869);
        var path = relay.receiptPath(platform);
        var dispatcher = new ApiClient(relay.system().url(Service.DISPATCHER), "");
        assertThat(eventually().until(() -> dispatcher.raw("POST", path, body).status(), status -> status != 503))
                .isEqualTo(200);
    }
}
