package org.smsrelay.tools.chaos;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.process.Waiting;
import org.smsrelay.tools.sandbox.aliyun.SimulatedAliyun;
import org.smsrelay.tools.sandbox.inbox.Inbox;
import org.smsrelay.tools.sandbox.inbox.ReceivedMessage;
import org.smsrelay.tools.sandbox.tencent.SimulatedTencent;

/** What the simulated platforms would charge for what they took, to hold against the system's own sum. */
final class Bill {
    private static final Duration COUNTING = Duration.ofMinutes(2);

    private record Price(String perSegment, boolean onDelivery) {}

    private static final Map<String, Price> PRICES = Map.of(
            SimulatedAliyun.TYPE,
            new Price("0.045", true),
            SimulatedTencent.TYPE,
            new Price("0.052", false),
            DrillSystem.SMPP,
            new Price("0.031", false),
            DrillSystem.CMPP,
            new Price("0.029", false),
            DrillSystem.TWILIO,
            new Price("0.237", false),
            DrillSystem.VOLCENGINE,
            new Price("0.041", true));

    private Bill() {}

    static void setPrices(ApiClient api) {
        PRICES.forEach((platform, price) -> api.put(
                "/v1/platforms/" + platform + "/prices",
                Map.of(
                        "chargedOn",
                        price.onDelivery() ? "delivery" : "submit",
                        "prices",
                        List.of(Map.of("region", "CN", "perSegment", price.perSegment(), "from", "2020-01-01")))));
    }

    /** Leaves out what a platform took without an answer or a receipt, if nobody can ask it about that. */
    static BigDecimal ofPlatforms(List<SentRequest> requests, Map<String, ReportedStatuses.Claim> claims, Inbox inbox) {
        return requests.stream()
                .map(SentRequest::to)
                .distinct()
                .flatMap(to -> inbox.of(to).stream().filter(taken -> !isUnknowable(taken, claims.get(to))))
                .map(Bill::costOf)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** The system's sum for the months of the run, once it is the one expected or has stopped changing. */
    static BigDecimal ofSystem(ApiClient api, BigDecimal expected, Instant began, Instant now) {
        Supplier<BigDecimal> sum = () -> Stream.of(began, now)
                .map(time -> YearMonth.from(time.atZone(ZoneId.of("Asia/Shanghai"))))
                .distinct()
                .map(month -> new BigDecimal(
                        api.get("/v1/usage?month=" + month).at("/total/cost").asString()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal before;
        do {
            before = sum.get();
            if (Waiting.until(COUNTING, () -> sum.get().compareTo(expected) == 0)) {
                return expected;
            }
        } while (sum.get().compareTo(before) != 0);
        return before;
    }

    private static boolean isUnknowable(ReceivedMessage taken, ReportedStatuses.@Nullable Claim claim) {
        return claim != null
                && claim.status().equals("unknown")
                && DrillSystem.UNASKABLE.contains(claim.channel())
                && taken.channel().equals(claim.channel());
    }

    private static BigDecimal costOf(ReceivedMessage taken) {
        Price price = PRICES.get(taken.channel());
        return price == null || (price.onDelivery() && taken.receipt().failure() != null)
                ? BigDecimal.ZERO
                : new BigDecimal(price.perSegment())
                        .multiply(BigDecimal.valueOf(ReceivedMessage.partsOf(taken.text())));
    }
}
