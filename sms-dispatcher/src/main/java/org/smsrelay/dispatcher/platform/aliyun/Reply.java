package org.smsrelay.dispatcher.platform.aliyun;

import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What came of one call. */
sealed interface Reply {
    /** A JSON answer with a code. Never log {@code body}: it can hold numbers, texts and the signed request. */
    record Answered(int status, String code, JsonNode body) implements Reply {
        boolean isOk() {
            return status == 200 && code.equals("OK");
        }

        @Override
        public String toString() {
            return code;
        }
    }

    /** The request never left this machine. */
    record NotConnected(String code) implements Reply {}

    /** The request may have arrived, and no readable answer came. */
    record Lost(String code) implements Reply {}

    /** One short word, with no run of digits that could be a phone number. */
    Pattern CODE = Pattern.compile("(?!.*\\d{7})[\\w.:-]{1,64}");

    /** Safe to store and to log. */
    String code();
}
