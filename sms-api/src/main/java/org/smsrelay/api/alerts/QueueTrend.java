package org.smsrelay.api.alerts;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The depths of some queues over the last minute. For one thread. */
final class QueueTrend {

    private static final Duration WINDOW = Duration.ofMinutes(1);

    private final TreeMap<Instant, Map<String, Long>> samples = new TreeMap<>();

    /** Notes the depths, and gives those that are neither zero nor lower than a minute ago. */
    Map<String, Long> notShrinking(Map<String, Long> depths, Instant now) {
        samples.put(now, depths);
        samples.headMap(now.minus(WINDOW)).clear();
        Map<String, Long> earlier = samples.firstEntry().getValue();
        return depths.entrySet().stream()
                .filter(queue -> queue.getValue() > 0 && queue.getValue() >= earlier.getOrDefault(queue.getKey(), 0L))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
