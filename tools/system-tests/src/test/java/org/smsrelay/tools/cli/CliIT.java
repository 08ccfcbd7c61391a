package org.smsrelay.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.system.TestSystem;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Every command, against the running system. The numbers 1370000xxxx are this test's own. */
@Timeout(120)
class CliIT {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final TestSystem system = TestSystem.shared();

    @Test
    void sendWaitFollowsADelayedCodeUntilItIsDelivered() {
        var run = sms("send 13700000001 -t login-code -p code=042917 --delay 1s --wait");

        assertThat(run.text())
                .contains("+8613700000001", "scheduled", "delivered (aliyun)")
                .doesNotContain("042917");
        assertThat(received("13700000001").at("/messages/0/params/code").asString())
                .isEqualTo("042917");
    }

    @Test
    void sendWaitFailsWhenOneOfSeveralIsNotSent() {
        system.sandbox().post("/faults", Map.of("to", "13700000003", "code", "isv.MOBILE_NUMBER_ILLEGAL", "times", 1));
        var run = sms("send 13700000002 13700000003 -t login-code -p code=123456 --wait");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).containsPattern("13700000002 +delivered").containsPattern("13700000003 +failed");
    }

    @Test
    void aWaitThatRunsOutSaysThatTheEndIsNotKnown() {
        var run = sms("send 13700000004 --text later --delay PT1H --wait --timeout 1 --json");
        var message = JsonMapper.shared().readTree(run.out()).at("/messages/0");

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(message.path("status").asString()).isEqualTo("scheduled");

        var id = message.path("id").asString();
        assertThat(sms("cancel " + id).text()).contains("Cancelled " + id);
        assertThat(sms("show " + id + " --json").json().path("status").asString())
                .isEqualTo("cancelled");
    }

    @Test
    void aTextThatLooksLikeAFileOfArgumentsIsSentAsItIs(@TempDir Path folder) throws IOException {
        var text = "@" + Files.writeString(folder.resolve("notes"), "private");
        sms("send 13700000005 --wait --text", text).text();

        assertThat(received("13700000005").at("/messages/0/text").asString()).endsWith(text);
    }

    @Test
    void everyOptionReachesTheApiAndARepeatGivesTheSameId() {
        var due = Clock.systemUTC().instant().plus(Duration.ofDays(2)).truncatedTo(ChronoUnit.SECONDS);
        var command = "send 13700000006 -t class-reminder -p course=数学 -p time=a=b --priority low --channel aliyun"
                + " --max-retries 1 --reference cli-options --idempotency-key cli-options --json"
                + " --send-at " + due + " --expires-at " + due.plusSeconds(60);
        var id = sms(command).json().at("/messages/0/id").asString();

        assertThat(sms(command).json().at("/messages/0/id").asString()).isEqualTo(id);
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(sms("show " + id).text()).contains("数学", "a=b", "cli-options"));
        var message = sms("show " + id + " --json").json();
        assertThat(message.path("priority").asString()).isEqualTo("low");
        assertThat(message.path("sendAt").asString()).isEqualTo(due.toString());
        assertThat(message.path("expiresAt").asString())
                .isEqualTo(due.plusSeconds(60).toString());
    }

    @Test
    void aMessageIsMovedToAnotherTime() {
        var id = sms("send 13700000019 --text 改期 --delay PT1H --json")
                .json()
                .at("/messages/0/id")
                .asString();
        var later = Clock.systemUTC().instant().plus(Duration.ofDays(2));
        await().atMost(PATIENCE).until(() -> sms("show " + id).text().contains("改期"));

        assertThat(sms("reschedule " + id + " " + later).text()).contains("now goes at");
        assertThat(sms("show " + id).text()).containsPattern("Moved to \\d{4}-");
        sms("cancel " + id).text();
    }

    @Test
    void messagesAreListedInPagesAndCancelledByTheirLabel() {
        var label = "订单 a&b=c+d";
        sms("send 13700000007 13700000008 --text 你好 --delay PT1H --reference", label)
                .text();
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(sms("list --status scheduled --reference", label)
                                .text())
                        .contains("+8613700000007", "+8613700000008", "你好"));

        var first = sms("list --limit 1 --json --reference", label).json();
        var second = sms(
                        "list --limit 1 --json --reference",
                        label,
                        "--cursor",
                        first.path("next").asString())
                .json();
        assertThat(second.path("messages")).hasSize(1).isNotEqualTo(first.path("messages"));
        assertThat(sms("list --to +8613700000007 --since 2020-01-01T08:00:00+08:00")
                        .text())
                .contains("+8613700000007")
                .doesNotContain("+8613700000008");
        assertThat(sms("list --to +8613700000007 --until 2020-01-01T00:00:00Z").text())
                .contains("No messages");
        assertThat(sms("cancel --reference", label).text()).contains("Cancelled 2 messages.");
    }

    @Test
    void theApisRefusalIsOneSentence() {
        var run = sms("send 13700000009 -t no-such-template");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("no-such-template").hasLineCount(1);
    }

    @Test
    void statusShowsChannelsPhonesAndQueues() {
        assertThat(sms("status").text()).contains("sandbox", "aliyun", "PHONE", "sms.send.high");
        assertThat(sms("status --json").json().path("mode").asString()).isEqualTo("sandbox");
    }

    @Test
    void aKeyWorksUntilItIsRevoked() {
        var key = sms("keys add cli-operator --role operator --json").json();
        var secret = key.path("key").asString();
        var asOperator = Map.of("SMS_URL", system.url(Service.API), "SMS_API_KEY", secret);

        assertThat(Invocation.of(asOperator, "status").exitCode()).isZero();
        assertThat(sms("keys").text()).containsPattern("cli-operator +operator").doesNotContain(secret);

        sms("keys revoke " + key.path("id").asString()).text();
        await().atMost(PATIENCE).until(() -> Invocation.of(asOperator, "status").exitCode() == 1);
        assertThat(sms("keys list").text()).doesNotContain("cli-operator");
    }

    @Test
    void aPhoneIsAddedListedAndRevoked() throws Exception {
        var added = sms("phones add 前台").text();
        assertThat(added).contains("Token", "Pairing URL", "sms.phone.public-url");
        assertThat(Camera.scan(added)).startsWith("smsrelay://pair?").isSubstringOf(added);
        assertThat(sms("phones").text()).containsPattern("前台 .* offline");

        var id = added.lines().findFirst().orElseThrow().replaceFirst("Id +", "");
        assertThat(sms("phones revoke " + id + " --json").json().path("revoked").asString())
                .isEqualTo(id);
        assertThat(sms("phones list").text()).doesNotContain("前台");
    }

    @Test
    void aTemplateIsSavedFromOptionsAFileOrStandardInput(@TempDir Path folder) throws IOException {
        sms("templates put cli-a --kind notice --signature 星光 --text 你好${name} --aliyun-code SMS_9 --no-fallback")
                .text();
        var saved = sms("templates show cli-a --json");
        assertThat(saved.json().path("text").asString()).isEqualTo("你好${name}");
        assertThat(saved.json().path("fallback").asBoolean()).isFalse();

        var file = Files.writeString(folder.resolve("template.json"), saved.text());
        assertThat(sms("templates put cli-b --valid-for PT5M --file", file.toString())
                        .text())
                .contains("SMS_9", "PT5M");

        var keyboard = System.in;
        System.setIn(new ByteArrayInputStream(saved.text().getBytes(UTF_8)));
        try {
            assertThat(sms("templates put cli-b --fallback --file -").text()).containsPattern("Fallback +on");
        } finally {
            System.setIn(keyboard);
        }

        sms("templates delete cli-a").text();
        assertThat(sms("templates").text()).contains("cli-b").doesNotContain("cli-a");
    }

    /** Runs the words, and then the arguments that may hold spaces, with the address and key that {@code up} saved. */
    private Invocation sms(String words, String... more) {
        var args = Stream.concat(Stream.of(words.split(" ")), Stream.of(more)).toArray(String[]::new);
        return Invocation.onShared(args);
    }

    private JsonNode received(String to) {
        return system.sandbox().get("/received?to=" + to);
    }
}
