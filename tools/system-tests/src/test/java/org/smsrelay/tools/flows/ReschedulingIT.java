package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.flows.TeamSite.refusal;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newNumber;
import static org.smsrelay.tools.system.Relay.notice;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.common.work.Retry;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.SideBySide;
import tools.jackson.databind.JsonNode;

class ReschedulingIT {
    private final Relay relay = Relay.shared();
    private final String to = newNumber();

    @Test
    @SideBySide
    void aMessageThatIsMovedAtOnceAndThenAgainGoesOnceAtTheLastTime() {
        String id = relay.send(notice(to, "delay", "PT1H"));
        Instant later = in(Duration.ofDays(3));

        assertThat(move(id, later).status()).isEqualTo(200);
        eventually()
                .untilAsserted(() -> assertThat(relay.api()
                                .get("/v1/messages?to=" + to)
                                .at("/messages/0/sendAt")
                                .asString(""))
                        .isEqualTo(later.toString()));
        Instant soon = in(Duration.ofSeconds(3));
        assertThat(move(id, soon).status()).isEqualTo(200);

        assertThat(sentAt(relay.awaitStatus(id, "delivered"))).isAfterOrEqualTo(soon);
        assertThat(relay.calls(to)).isOne();
        var tooLate = move(id, later);
        assertThat(refusal(tooLate)).isEqualTo("409 too_late_to_move");
        assertThat(tooLate.json().toString()).contains("Its status: delivered.");
    }

    @Test
    @SideBySide
    void ofAMoveAndASendAtTheSameMomentOneWins() {
        List<String> numbers = TeamSite.numbers(30);
        List<String> ids = relay.sendAll(notice(numbers, "delay", "PT3S"));
        Instant due =
                Instant.parse(relay.awaitLogged(ids.getLast()).path("sendAt").asString());
        Instant later = due.plusSeconds(15);

        List<Integer> answers =
                Parallel.map(IntStream.range(0, ids.size()).boxed().toList(), i -> {
                    Duration wait = Duration.between(Clock.systemUTC().instant(), due.plusMillis(20L * i - 300));
                    Retry.sleep(wait.isNegative() ? Duration.ZERO : wait);
                    return move(ids.get(i), later).status();
                });

        for (int i = 0; i < ids.size(); i++) {
            JsonNode message = relay.awaitStatus(ids.get(i), "delivered");
            assertThat(answers.get(i)).isIn(200, 409);
            assertThat(sentAt(message)).isAfterOrEqualTo(answers.get(i) == 200 ? later : due);
            assertThat(relay.calls(numbers.get(i))).isOne();
        }
    }

    @Test
    @SideBySide
    void aTimeThatIsPastOrTooFarAndAnotherSendersMessageAreRefused() {
        String id = relay.send(notice(to, "delay", "PT1H"));
        var stranger = relay.newKey(Relay.newName("app"), "sender");

        assertThat(refusal(move(id, in(Duration.ofHours(-1))))).isEqualTo("400 time_is_past");
        assertThat(refusal(move(id, in(Duration.ofDays(367))))).isEqualTo("400 moved_too_far");
        assertThat(refusal(stranger.raw(
                        "POST",
                        "/v1/messages/" + id + "/reschedule",
                        Map.of("sendAt", in(Duration.ZERO).toString()))))
                .isEqualTo("404 no_message");
        relay.api().post("/v1/messages/" + id + "/cancel", null);
    }

    @Test
    @SideBySide
    void theConsoleMovesAMessage() {
        ConsoleScript.run(relay, "rescheduling.js", Map.of());
    }

    private ApiClient.Response move(String id, Instant time) {
        return eventually()
                .until(
                        () -> relay.api()
                                .raw("POST", "/v1/messages/" + id + "/reschedule", Map.of("sendAt", time.toString())),
                        answer -> answer.status() != 503);
    }

    private static Instant in(Duration time) {
        return Clock.systemUTC().instant().plus(time).truncatedTo(ChronoUnit.SECONDS);
    }

    private static Instant sentAt(JsonNode message) {
        return message.path("events")
                .valueStream()
                .filter(step -> step.path("status").asString().equals("sending"))
                .map(step -> Instant.parse(step.path("at").asString()))
                .findFirst()
                .orElseThrow();
    }
}
