package org.smsrelay.common.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
    private static Fields parse(String json) {
        return Fields.parse(json.getBytes(UTF_8));
    }

    @Test
    void aNumberKeepsItsSpelling() {
        var fields = parse("{\"price\": 12.50, \"to\": 13800138000}");

        assertThat(fields.scalar("price")).contains("12.50");
        assertThat(fields.scalars("to")).containsExactly("13800138000");
    }

    @Test
    void spacingOrderNullsAndAByteOrderMarkDoNotMakeAnotherBody() {
        assertThat(parse("\ufeff{ \"b\": {\"y\": 1, \"x\": 2}, \"a\": 1, \"c\": null }")
                        .canonical())
                .isEqualTo(parse("{\"a\":1,\"b\":{\"x\":2,\"y\":1}}").canonical());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"a\":1,\"a\":2}", "{\"a\":1} {\"a\":2}", "{\"a\":\"\\ud83d\"}", "{\"a\":1e99999999999}", " "})
    void whatCouldBeReadTwoWaysIsRefused(String json) {
        assertThatThrownBy(() -> parse(json).scalar("a")).isInstanceOf(Refusal.class);
    }

    @Test
    void mangledBytesAreReadOrRefusedButNeverCrash() {
        var random = new Random(5);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            var bytes = "{\"to\":[\"138\",139],\"params\":{\"名\":1.5e3}}".getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertThat(Fields.parse(bytes).scalars("to")).hasSizeLessThan(4);
            } catch (Refusal refusal) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 4999);
    }
}
