package org.smsrelay.tools.chaos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.smsrelay.tools.sandbox.inbox.Inbox;

/** The judge's findings on all orders, at one moment. */
record Verdict(Map<Finding, List<Order>> orders, Map<String, Claims.Claim> claims) {
    static Verdict of(List<Order> orders, Map<String, Claims.Claim> claims, Inbox inbox, Instant now) {
        var found = new EnumMap<Finding, List<Order>>(Finding.class);
        for (var order : orders) {
            Judge.judge(order, inbox.of(order.to()), claims.get(order.to()), now)
                    .forEach(finding -> found.computeIfAbsent(finding, none -> new ArrayList<>())
                            .add(order));
        }
        return new Verdict(found, claims);
    }

    List<Order> with(Finding finding) {
        return orders.getOrDefault(finding, List.of());
    }

    /** How many findings time could still mend. */
    int open() {
        return with(Finding.LOST).size() + with(Finding.UNSETTLED).size();
    }

    boolean isClean() {
        return orders.keySet().stream().noneMatch(finding -> finding.breaksAPromise);
    }
}
