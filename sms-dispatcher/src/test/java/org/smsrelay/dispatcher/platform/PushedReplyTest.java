package org.smsrelay.dispatcher.platform;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushedReplyTest {
    @ParameterizedTest
    @ValueSource(strings = {"TD", "td", " T d\n", "ＴＤ", "t。", "R", "ｒ！", "退订", "退　订", "“退訂”", "TD退订", "Stop."})
    void theWordStopsHoweverItIsTyped(String text) {
        assertThat(new PushedReply("+8613800138000", text).asksToStop()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "。", "收到", "不要退订", "Thanks", "T_T", "T3", "don't stop"})
    void otherRepliesStopNothing(String text) {
        assertThat(new PushedReply("+8613800138000", text).asksToStop()).isFalse();
    }
}
