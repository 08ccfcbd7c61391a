package org.smsrelay.tools.chaos;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.smsrelay.tools.client.ApiClient;

/** What the system itself says of the messages. It can excuse a message that never arrived, but not make one arrive. */
record ReportedStatuses(ApiClient api) {
    private static final int PAGE = 1000;
    private static final List<String> UNDER_WAY =
            List.of("queued", "scheduled", "sending", "submitted", "phone_pending", "phone_leased");

    record Claim(String id, String status, String channel) {}

    /** By number. */
    Map<String, Claim> all() {
        return matching("");
    }

    /** Whether one of these platforms has a message whose receipt is awaited. */
    boolean anySubmittedTo(List<String> platforms) {
        return matching("&status=submitted").values().stream().anyMatch(claim -> platforms.contains(claim.channel()));
    }

    private Map<String, Claim> matching(String filter) {
        var claims = new HashMap<String, Claim>();
        var cursor = "";
        do {
            var page = api.get("/v1/messages?limit=" + PAGE + filter
                    + (cursor.isEmpty() ? "" : "&cursor=" + ApiClient.encode(cursor)));
            for (var row : page.path("messages")) {
                claims.put(
                        row.path("to").asString(),
                        new Claim(
                                row.path("id").asString(),
                                row.path("status").asString(),
                                row.path("channel").asString("")));
            }
            cursor = page.path("next").asString("");
        } while (!cursor.isEmpty());
        return claims;
    }

    boolean anyUnderWay() {
        return UNDER_WAY.stream()
                .anyMatch(status -> !api.get("/v1/messages?limit=1&status=" + status)
                        .path("messages")
                        .isEmpty());
    }

    /** The statuses that a message has had, each with its time. */
    List<String> history(Claim claim) {
        return api.get("/v1/messages/" + claim.id())
                .path("events")
                .valueStream()
                .map(event ->
                        event.path("status").asString() + " " + event.path("at").asString())
                .toList();
    }

    double listsBehindSeconds() {
        return api.get("/v1/status").path("listsBehindSeconds").asDouble(0);
    }

    long parked() {
        return api.get("/v1/parked").path("total").asLong();
    }
}
