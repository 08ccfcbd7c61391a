package org.smsrelay.api.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.smsrelay.api.batches.sheet.Flaw;
import org.smsrelay.api.keys.Role;
import org.smsrelay.api.status.ChannelHealth;
import org.smsrelay.common.channels.Circuit;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.lifecycle.NoResend;
import org.smsrelay.common.lifecycle.Reason;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Mode;
import org.springframework.core.io.ClassPathResource;

class WordsTest {
    @Test
    void everyCodeHasPlainWordsInChineseAndEnglish() throws IOException {
        var words = Fields.tree(new ClassPathResource("console/words.json").getContentAsByteArray());
        Map<String, Enum<?>[]> groups = Map.of(
                "status", Status.values(),
                "reason", Reason.values(),
                "waitingFor", WaitingFor.values(),
                "noResend", NoResend.values(),
                "health", ChannelHealth.State.values(),
                "breaker", Circuit.Part.values(),
                "flaw", Flaw.values(),
                "kind", Kind.values(),
                "role", Role.values(),
                "mode", Mode.values());

        groups.forEach((group, codes) -> assertThat(codes).allSatisfy(code -> {
            var pair = words.path(group).path(Json.name(code));
            assertThat(pair.path(0).asString(""))
                    .as("%s %s in Chinese", group, code)
                    .containsPattern("\\p{IsHan}");
            assertThat(pair.path(1).asString(""))
                    .as("%s %s in English", group, code)
                    .matches("[A-Z]\\p{ASCII}+");
        }));
    }
}
