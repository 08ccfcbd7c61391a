package org.smsrelay.tools.chaos;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.smsrelay.tools.client.ApiClient;

/** The kinds of traffic. */
enum TrafficKind {
    IMMEDIATE(10, "notice"),
    /** By a team that has a budget. */
    BUDGETED(4, "notice"),
    CODE(4, "code"),
    LIST(45, "campaign"),
    SCHEDULED(8, "notice"),
    /** Scheduled for the next seconds, and at once moved to a later time. */
    MOVED(2, "notice"),
    /** Half of them scheduled too, so that they expire on the timer as well as in a queue. */
    SHORT_LIVED(8, "notice"),
    KEYED(7, "notice"),
    PUBLISHED(5, "notice"),
    /** Aliyun refuses these, and Tencent takes them. */
    REFUSED_ONCE(2, "refused-once"),
    /** Both platforms refuse these, and a phone takes them. */
    REFUSED_TWICE(4, "refused-twice"),
    /** Aliyun takes these and then reports a failure, and a phone takes them. */
    UNDELIVERED(1, "notice");

    /** All are of one carrier, so that the failed receipts do not look like a blocked one. */
    private static final String LIVE_NUMBERS = "+861380";

    private static final String DEAD_NUMBERS = "+861389";
    private static final int LIST_SIZE = 50;

    private static final int ONE_ELSEWHERE_IN = 4;

    /** Each tries one platform before Aliyun, and is named after it. */
    private static final List<String> ELSEWHERE =
            List.of(DrillSystem.SMPP, "line-long", DrillSystem.CMPP, DrillSystem.TWILIO, DrillSystem.VOLCENGINE);

    private final int percent;
    private final String template;

    TrafficKind(int percent, String template) {
        this.percent = percent;
        this.template = template;
    }

    /** The template of this kind's n-th request. Some single notices go by the other platforms, and some of those in two parts. */
    String templateOf(int n) {
        if (this == UNDELIVERED || !template.equals("notice") || n % ONE_ELSEWHERE_IN != 0) {
            return template;
        }
        return ELSEWHERE.get(n / ONE_ELSEWHERE_IN % ELSEWHERE.size());
    }

    String number(int serial) {
        return "%s%07d".formatted(this == UNDELIVERED ? DEAD_NUMBERS : LIVE_NUMBERS, serial);
    }

    /** How many recipients each request has, for this kind's share of the messages. */
    List<Integer> requests(int messages) {
        int share = Math.ceilDiv(messages * percent, 100);
        int size = this == LIST ? LIST_SIZE : 1;
        return IntStream.range(0, Math.ceilDiv(share, size))
                .mapToObj(i -> Math.min(size, share - i * size))
                .toList();
    }

    /** Makes the templates and a key. A simulated platform refuses one whose text there has a variable that is never given. */
    static void prepare(ApiClient api, ApiClient platforms) {
        var template = """
{"kind": "%s", "signature": "星光教育", "text": "编号${code}", "validFor": "PT6H", "aliyun": {"code": "%s"}%s}""";
        var tencent = ", \"tencent\": {\"id\": \"%s\", \"params\": [\"code\"]}";
        // What is published without a user_id needs a key of this name.
        api.post("/v1/keys", Map.of("name", "amqp"));
        api.put("/v1/templates/notice", template.formatted("notice", "SMS_10", ""));
        api.put("/v1/templates/code", template.formatted("otp", "SMS_11", ""));
        api.put("/v1/templates/campaign", template.formatted("notice", "SMS_12", ", \"fallback\": false"));
        api.put("/v1/templates/refused-once", template.formatted("notice", "SMS_13", tencent.formatted("1")));
        api.put("/v1/templates/refused-twice", template.formatted("notice", "SMS_13", tencent.formatted("2")));
        var wholeText = template.formatted("notice", "SMS_14", ", \"%s\": {}");
        for (String platform : List.of(DrillSystem.SMPP, DrillSystem.CMPP, DrillSystem.TWILIO)) {
            api.put("/v1/templates/" + platform, wholeText.formatted(platform));
        }
        api.put(
                "/v1/templates/" + DrillSystem.VOLCENGINE,
                wholeText.formatted(DrillSystem.VOLCENGINE).replace("{}", "{\"code\": \"ST_1\"}"));
        var line = wholeText.formatted(DrillSystem.SMPP);
        api.put("/v1/templates/line-long", line.replace("编号", "编号".repeat(40)).replace("SMS_14", "SMS_15"));
        platforms.put("/aliyun/templates/SMS_15", Map.of("text", "编号".repeat(40) + "${code}"));
        platforms.put("/aliyun/templates/SMS_13", Map.of("text", "${missing}"));
        platforms.put("/tencent/templates/2", Map.of("text", "{1}{2}"));
        platforms.post("/faults", Map.of("prefix", DEAD_NUMBERS, "receipt", "CHAOS"));
        platforms.put("/tencent/account", Map.of("sessionContext", true));
    }
}
