package org.smsrelay.bridge.tasks;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Decision;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Reason;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.log.Transitions;
import org.smsrelay.common.log.Withdrawals;
import org.smsrelay.common.message.AttemptId;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.numbers.CodeLimits;
import org.smsrelay.common.numbers.OptOuts;
import org.smsrelay.common.work.Unavailable;
import org.springframework.stereotype.Component;

/** Wins tasks for a poll, by appending {@code phone_leased} to their logs. */
@Component
final class Leasing {
    /** However many stale offers are in the way, a poll answers well within a lease. */
    private static final Duration LONGEST_SEARCH = Duration.ofSeconds(3);

    private final Offers offers;
    private final Transitions transitions;
    private final MessageLog log;
    private final CodeLimits codeLimits;
    private final OptOuts optOuts;
    private final Withdrawals withdrawals;
    private final Secret secret;
    private final Clock clock;

    Leasing(
            Offers offers,
            Transitions transitions,
            MessageLog log,
            CodeLimits codeLimits,
            OptOuts optOuts,
            Withdrawals withdrawals,
            Secret secret,
            Clock clock) {
        this.withdrawals = withdrawals;
        this.log = log;
        this.codeLimits = codeLimits;
        this.optOuts = optOuts;
        this.offers = offers;
        this.transitions = transitions;
        this.secret = secret;
        this.clock = clock;
    }

    /** Codes come first, and fill the room kept for them before any other. */
    List<Task> lease(Poll poll) {
        var tasks = new ArrayList<Task>();
        Instant until = clock.instant().plus(LONGEST_SEARCH);
        try {
            while (tasks.size() < poll.room() && clock.instant().isBefore(until)) {
                List<Offers.Offer> next = offers.next(
                        poll.holder(),
                        poll.mode(),
                        !hasOrdinaryRoom(poll, tasks),
                        poll.room() - tasks.size(),
                        clock.instant());
                if (next.isEmpty()) {
                    break;
                }
                for (Offers.Offer offer : next) {
                    if (offer.isCode() || hasOrdinaryRoom(poll, tasks)) {
                        tryLease(offer, poll).ifPresent(tasks::add);
                        offers.remove(offer);
                    }
                }
            }
        } catch (Unavailable outage) {
            // Tasks that are already won would otherwise sit out their lease.
            if (tasks.isEmpty()) {
                throw outage;
            }
        }
        return tasks;
    }

    private static boolean hasOrdinaryRoom(Poll poll, List<Task> tasks) {
        return tasks.stream().filter(task -> !task.otp()).count() < poll.capacity();
    }

    /** A phone has none of a platform's guards. The opt-out comes first, so that a barred code is not counted. */
    private Optional<Command> barFor(Offers.Offer offer) {
        History history = log.load(offer.messageId());
        if (history.sequence() != offer.sequence()) {
            return Optional.empty();
        }
        Message message = history.message().orElseThrow();
        if (history.isWaitingForChannel() && withdrawals.covers(message)) {
            return Optional.of(new Command.Cancel());
        }
        return optOuts.scopeOf(message.to())
                .flatMap(optOut -> optOut.bars(message.content().kind()))
                .<Command>map(reason -> new Command.Bar(offer.sequence(), reason, null))
                .or(() -> isOverLimit(message)
                        ? Optional.of(new Command.Bar(offer.sequence(), Reason.NOT_ALLOWED, "CODE_LIMIT"))
                        : Optional.empty());
    }

    private boolean isOverLimit(Message message) {
        return message.isCode()
                && codeLimits
                        .take(
                                Message.PHONE,
                                message.to(),
                                new CodeLimits.Code(
                                        message.id(), message.terms().sendAt()))
                        .isPresent();
    }

    private Optional<Task> tryLease(Offers.Offer offer, Poll poll) {
        Optional<Command> bar = barFor(offer);
        if (bar.isPresent()) {
            transitions.request(offer.messageId(), bar.get());
            return Optional.empty();
        }
        Transitions.Result result =
                transitions.request(offer.messageId(), new Command.Lease(offer.sequence(), poll.holder(), poll.mode()));
        if (!(result.decision() instanceof Decision.Append append
                && append.event().status() == Status.PHONE_LEASED)) {
            return Optional.empty();
        }
        Message message = result.history().message().orElseThrow();
        Event lease = result.history().last();
        Instant deadline = Collections.min(List.of(message.terms().expiresAt(), requireNonNull(lease.wakeAt())));
        return Optional.of(new Task(
                new AttemptId(message.id(), lease.attempt()).toString(),
                message.to(),
                message.content().body().open(secret).text(),
                Duration.between(poll.startedAt(), deadline).toSeconds(),
                message.isCode(),
                message.mode()));
    }
}
