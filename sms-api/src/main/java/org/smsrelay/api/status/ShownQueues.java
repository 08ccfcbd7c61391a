package org.smsrelay.api.status;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.smsrelay.common.broker.QueueDepths;
import org.smsrelay.common.broker.Topology;

/** The queues as operators see them: each work queue, and the timer's rungs as one. */
public final class ShownQueues {
    private static final String LADDER = "sms.delay.*";

    private ShownQueues() {}

    public static List<String> names() {
        return Stream.concat(Topology.workQueues().stream(), Stream.of(LADDER)).toList();
    }

    public static Map<String, Long> depths(QueueDepths queues) {
        var depths = new LinkedHashMap<>(queues.of(Topology.workQueues()));
        depths.put(
                LADDER,
                queues.of(Topology.rungs()).values().stream()
                        .mapToLong(Long::longValue)
                        .sum());
        return depths;
    }
}
