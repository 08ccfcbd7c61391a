package org.smsrelay.tools.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.chaos.Finding.ACCEPTED;
import static org.smsrelay.tools.chaos.Finding.DELIVERED;
import static org.smsrelay.tools.chaos.Finding.DOUBLED;
import static org.smsrelay.tools.chaos.Finding.EARLY;
import static org.smsrelay.tools.chaos.Finding.EXPIRED;
import static org.smsrelay.tools.chaos.Finding.LOST;
import static org.smsrelay.tools.chaos.Finding.STALE;
import static org.smsrelay.tools.chaos.Finding.UNANSWERED;
import static org.smsrelay.tools.chaos.Finding.UNKNOWN;
import static org.smsrelay.tools.chaos.Finding.UNSETTLED;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.smsrelay.tools.sandbox.inbox.Receipt;
import org.smsrelay.tools.sandbox.inbox.Taken;

class JudgeTest {
    private static final String TO = "+8613800000001";
    private static final Instant DUE = Instant.parse("2030-01-31T08:00:00Z");
    private static final Instant EXPIRY = DUE.plusSeconds(10);
    private static final Order LASTING = new Order(TO, Errand.SCHEDULED, DUE, null, true);
    private static final Order SHORT = new Order(TO, Errand.SHORT_LIVED, DUE, EXPIRY, true);

    @Test
    void oneArrivalInTimeIsDelivered() {
        assertThat(judge(SHORT, "delivered", "aliyun", took("aliyun", DUE))).containsOnly(ACCEPTED, DELIVERED);
        assertThat(judge(SHORT, "sent", "phone", took("phone", EXPIRY))).containsOnly(ACCEPTED, DELIVERED);
    }

    @Test
    void whatNoChannelTookIsLostWhateverTheSystemSays() {
        for (var status : List.of("delivered", "submitted", "queued", "failed", "expired")) {
            assertThat(judge(LASTING, status, "aliyun")).containsOnly(ACCEPTED, LOST);
        }
        assertThat(Judge.judge(SHORT, List.of(), null, EXPIRY.plusSeconds(1))).containsOnly(ACCEPTED, LOST);
    }

    @Test
    void expiryExcusesOnlyOnceItHasPassed() {
        assertThat(judge(SHORT, "expired", "")).containsOnly(ACCEPTED, EXPIRED);
        assertThat(Judge.judge(SHORT, List.of(), new Claims.Claim("id", "expired", ""), DUE))
                .contains(LOST);
    }

    @Test
    void twoArrivalsAreADoubleOnAnyChannels() {
        assertThat(judge(LASTING, "delivered", "phone", took("aliyun", DUE), took("phone", DUE)))
                .contains(DOUBLED);
    }

    @Test
    void whatAPlatformReportedAsFailedReachedNobody() {
        assertThat(judge(LASTING, "delivered", "phone", failed(), took("phone", DUE)))
                .containsOnly(ACCEPTED, DELIVERED);
        assertThat(judge(LASTING, "failed", "aliyun", failed())).containsOnly(ACCEPTED, LOST);
    }

    @Test
    void oneMillisecondIsEarlyOrStale() {
        assertThat(judge(SHORT, "delivered", "aliyun", took("aliyun", DUE.minusMillis(1))))
                .contains(EARLY);
        assertThat(judge(SHORT, "delivered", "aliyun", took("aliyun", EXPIRY.plusMillis(1))))
                .contains(STALE);
    }

    @Test
    void anUnknownMayStayOnlyIfNoPlatformCouldTell() {
        assertThat(judge(LASTING, "unknown", "aliyun")).containsOnly(ACCEPTED, UNKNOWN);
        assertThat(judge(LASTING, "unknown", "phone", took("phone", DUE))).containsOnly(ACCEPTED, DELIVERED, UNKNOWN);
        assertThat(judge(LASTING, "unknown", "aliyun", took("aliyun", DUE))).contains(UNSETTLED);
        assertThat(judge(LASTING, "unknown", "aliyun", failed())).contains(UNSETTLED);
    }

    @Test
    void anArrivalThatTheSystemDeniesIsUnsettled() {
        assertThat(judge(LASTING, "failed", "aliyun", took("aliyun", DUE))).contains(UNSETTLED);
    }

    @Test
    void anUnansweredRequestMayGoOutOnceOrNever() {
        var order = new Order(TO, Errand.IMMEDIATE, DUE, null, false);
        assertThat(Judge.judge(order, List.of(), null, DUE)).containsOnly(UNANSWERED);
        assertThat(judge(order, "delivered", "aliyun", took("aliyun", DUE))).containsOnly(UNANSWERED);
        assertThat(judge(order, "delivered", "aliyun", took("aliyun", DUE), took("aliyun", DUE)))
                .contains(DOUBLED);
    }

    private static Set<Finding> judge(Order order, String status, String channel, Taken... taken) {
        return Judge.judge(order, List.of(taken), new Claims.Claim("id", status, channel), EXPIRY.plusSeconds(60));
    }

    private static Taken took(String channel, Instant at) {
        return new Taken(TO, channel, "text", null, Map.of(), null, "call", at, new Receipt(at, null));
    }

    private static Taken failed() {
        return new Taken(TO, "aliyun", "text", null, Map.of(), null, "call", DUE, new Receipt(DUE, "CHAOS"));
    }
}
