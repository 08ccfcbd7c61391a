package org.smsrelay.dispatcher.health;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The failures on one circuit that no later success has contradicted. "Later" goes by the time of sending, since
 * receipts come in any order. Not thread-safe.
 */
final class Streak {
    /** This many in a row break the circuit. */
    static final int LIMIT = 5;

    private final Map<String, Failure> failures = new LinkedHashMap<>();
    private Instant lastAccepted = Instant.EPOCH;
    private Instant lastDelivered = Instant.EPOCH;

    /** {@code inAnswer} is false for a failure that came in a receipt, which only a delivery contradicts. */
    record Failure(String messageId, Instant sentAt, boolean inAnswer) {}

    /** Failures with the same {@code witness} count once: a message that is retried, or one dead number. */
    void failed(String witness, Failure failure) {
        if (!isContradicted(failure)) {
            failures.remove(witness);
            failures.put(witness, failure);
        }
        if (failures.size() > LIMIT) {
            failures.remove(failures.keySet().iterator().next());
        }
    }

    void succeeded(Instant sentAt, boolean delivered) {
        lastAccepted = Collections.max(List.of(lastAccepted, sentAt));
        if (delivered) {
            lastDelivered = Collections.max(List.of(lastDelivered, sentAt));
        }
        failures.values().removeIf(this::isContradicted);
    }

    boolean isFull() {
        return failures.size() == LIMIT;
    }

    List<Failure> failures() {
        return List.copyOf(failures.values());
    }

    void clear() {
        failures.clear();
    }

    private boolean isContradicted(Failure failure) {
        return !failure.sentAt().isAfter(failure.inAnswer() ? lastAccepted : lastDelivered);
    }
}
