package org.smsrelay.dispatcher.health;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.channels.Breaker;
import org.smsrelay.common.channels.Breakers;
import org.smsrelay.common.channels.Circuit;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Outcome;
import org.smsrelay.common.lifecycle.Reason;
import org.smsrelay.common.lifecycle.Receipt;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.phones.Phones;
import org.smsrelay.common.work.Patience;
import org.springframework.stereotype.Component;

/**
 * Sees every answer and receipt before the lifecycle does, and opens and closes breakers by them. Each dispatcher
 * counts by itself, so that a success costs no write; a breaker that one opens holds for all.
 */
@Component
public final class Watch {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

    private final Breakers breakers;
    private final Probes probes;
    private final Phones phones;
    private final Clock clock;
    private final Map<Circuit, Streak> streaks = new HashMap<>();

    /** Held while a breaker is stored, so that of many receipts at once exactly five are believed. */
    private final Lock lock = new ReentrantLock();

    /** The latest attempt of a message.  */
    private record Attempt(Message message, String call, Instant sentAt, List<Circuit> circuits) {
        static Attempt of(History history) {
            Event claim = history.handover().orElseThrow();
            Message message = history.message().orElseThrow();
            return new Attempt(
                    message,
                    requireNonNullElse(claim.call(), message.id()),
                    claim.at(),
                    Circuit.of(message, requireNonNull(claim.channel())));
        }
    }

    Watch(Breakers breakers, Probes probes, Phones phones, Clock clock) {
        this.breakers = breakers;
        this.probes = probes;
        this.phones = phones;
        this.clock = clock;
    }

    /** The answer to the latest attempt, as the lifecycle should take it. Pauses through an outage. */
    public Outcome answer(History history, Outcome outcome) {
        var attempt = Attempt.of(history);
        switch (outcome) {
            case Outcome.Accepted accepted -> succeeded(attempt, false);
            case Outcome.Unknown(String code) -> blame(attempt, Circuit.Part.PLATFORM, Reason.NO_ANSWER, code, true);
            case Outcome.Failure failure -> {
                return failed(attempt, failure, true);
            }
        }
        return outcome;
    }

    /** The receipt of the latest attempt, as the lifecycle should take it. Pauses through an outage. */
    public Receipt receipt(History history, Receipt receipt) {
        if (receipt instanceof Receipt.Failed(var failure)) {
            return new Receipt.Failed(failed(Attempt.of(history), failure, false));
        }
        if (receipt instanceof Receipt.Delivered) {
            succeeded(Attempt.of(history), true);
        }
        return receipt;
    }

    private Outcome.Failure failed(Attempt attempt, Outcome.Failure failure, boolean inAnswer) {
        if (phones.all().isEmpty()) {
            // A message must not fail for want of a phone that was paired a moment ago.
            Patience.persist(again -> phones.fresh());
        }
        Circuit.Part suspect = suspect(failure, inAnswer);
        if (suspect == null) {
            return failure;
        }
        boolean delivery = suspect == Circuit.Part.DELIVERY;
        boolean wasOpen =
                blame(attempt, suspect, delivery ? Reason.NOT_DELIVERING : failure.reason(), failure.code(), inAnswer);
        return delivery && wasOpen ? new Outcome.ChannelFailure(failure.code(), Outcome.Scope.DELIVERY) : failure;
    }

    private static Circuit.@Nullable Part suspect(Outcome.Failure failure, boolean inAnswer) {
        return switch (failure) {
            case Outcome.TryLater later -> later.throttled() ? null : Circuit.Part.PLATFORM;
            case Outcome.Unreachable unreachable -> Circuit.Part.DELIVERY;
            case Outcome.NotAllowed notAllowed -> null;
            case Outcome.ChannelFailure broken ->
                switch (broken.scope()) {
                    case PLATFORM -> Circuit.Part.PLATFORM;
                    case SIGNATURE -> Circuit.Part.SIGNATURE;
                    case TEMPLATE -> Circuit.Part.TEMPLATE;
                    // A refusal costs nothing, and one sender's bad parameters must not divert everyone's messages.
                    case MESSAGE, DELIVERY -> inAnswer ? null : Circuit.Part.DELIVERY;
                };
        };
    }

    /** Counts the failure against that part, and says whether its breaker was open before. */
    private boolean blame(Attempt attempt, Circuit.Part part, Reason reason, String code, boolean inAnswer) {
        List<Circuit> circuits = attempt.circuits().stream()
                .filter(circuit -> circuit.part() == part)
                .toList();
        Message message = attempt.message();
        // One call that goes astray says little, however many messages it carried.
        String witness = switch (reason) {
            case NOT_DELIVERING -> message.to();
            case NO_ANSWER, PLATFORM_UNAVAILABLE -> attempt.call();
            default -> message.id();
        };
        var failure = new Streak.Failure(message.id(), attempt.sentAt(), inAnswer);
        lock.lock();
        try {
            circuits.forEach(circuit -> streakOf(circuit).failed(witness, failure));
            if (breakers.of(circuits).stream().anyMatch(Breaker::isOpen)) {
                return true;
            }
            circuits.stream()
                    .filter(circuit -> streakOf(circuit).isFull())
                    .findFirst()
                    .ifPresent(circuit -> open(circuit, reason, code));
            return false;
        } finally {
            lock.unlock();
        }
    }

    private void open(Circuit circuit, Reason reason, String code) {
        List<Streak.Failure> failures = streakOf(circuit).failures();
        Instant now = clock.instant();
        var breaker = new Breaker(
                Breaker.idOf(circuit),
                circuit,
                reason,
                code,
                failures.stream().map(Streak.Failure::messageId).toList(),
                Collections.max(failures.stream().map(Streak.Failure::sentAt).toList()),
                failures.stream().allMatch(Streak.Failure::inAnswer),
                now,
                0,
                probes.firstProbeAfter(now),
                null);
        Patience.persist(again -> {
            breakers.open(breaker);
            return true;
        });
        streakOf(circuit).clear();
        LOG.warn("The breaker {} has opened after {}", breaker.id(), code);
    }

    private void succeeded(Attempt attempt, boolean delivered) {
        lock.lock();
        try {
            attempt.circuits().forEach(circuit -> streakOf(circuit).succeeded(attempt.sentAt(), delivered));
        } finally {
            lock.unlock();
        }
        for (Breaker breaker : breakers.of(attempt.circuits())) {
            boolean proof =
                    (delivered || breaker.provenByAnswer()) && attempt.sentAt().isAfter(breaker.brokenAt());
            if (breaker.isOpen() && proof && Patience.persist(again -> breakers.close(breaker, clock.instant()))) {
                LOG.info("The breaker {} has closed", breaker.id());
            }
        }
    }

    private Streak streakOf(Circuit circuit) {
        return streaks.computeIfAbsent(circuit, unused -> new Streak());
    }
}
