package org.smsrelay.common.broker;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells which flows send single messages fast enough to have them bundled. Messages that share a call share its fate, which only
 * load justifies. Not thread-safe.
 */
final class BusyFlows {
    private static final int BUSY_PER_SECOND = 150;

    private Map<Flow, Integer> thisSecond = new HashMap<>();
    private Map<Flow, Integer> lastSecond = Map.of();
    private long second;

    /** Counts so many more messages, and says whether their flow is busy in this second or was in the one before. */
    boolean isBusyWith(Flow flow, int messages, Instant now) {
        if (now.getEpochSecond() != second) {
            lastSecond = now.getEpochSecond() == second + 1 ? thisSecond : Map.of();
            thisSecond = new HashMap<>();
            second = now.getEpochSecond();
        }
        int count = thisSecond.merge(flow, messages, Integer::sum);
        return Math.max(count, lastSecond.getOrDefault(flow, 0)) >= BUSY_PER_SECOND;
    }
}
