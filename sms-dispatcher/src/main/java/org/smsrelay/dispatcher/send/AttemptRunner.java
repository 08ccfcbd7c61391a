package org.smsrelay.dispatcher.send;

import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.engine.Engine;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Decision;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.OptOut;
import org.smsrelay.common.lifecycle.Outcome;
import org.smsrelay.common.lifecycle.SendPermit;
import org.smsrelay.common.log.BulkCancellations;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.work.Retry;
import org.smsrelay.dispatcher.health.BreakerMonitor;
import org.smsrelay.dispatcher.health.Probes;
import org.smsrelay.dispatcher.platform.Platform;
import org.springframework.stereotype.Component;

/** Claims messages in the log, calls the platform for those whose claim was won, and records its answer. */
@Component
final class AttemptRunner {
    private final Engine engine;
    private final BulkCancellations cancellations;
    private final OptOutChecks optOuts;
    private final FloodLimits floodLimits;
    private final Probes probes;
    private final PlatformCalls calls;
    private final BreakerMonitor breakers;
    private final MessageIds ids;
    private final Clock clock;

    AttemptRunner(
            Engine engine,
            BulkCancellations cancellations,
            OptOutChecks optOuts,
            FloodLimits floodLimits,
            Probes probes,
            PlatformCalls calls,
            BreakerMonitor breakers,
            MessageIds ids,
            Clock clock) {
        this.engine = engine;
        this.cancellations = cancellations;
        this.optOuts = optOuts;
        this.floodLimits = floodLimits;
        this.probes = probes;
        this.calls = calls;
        this.breakers = breakers;
        this.ids = ids;
        this.clock = clock;
    }

    /**
     * Makes one call, on a thread of its own, so that its answer is recorded whatever becomes of the delivery. Gives the
     * messages that need another platform after all.
     */
    CompletableFuture<List<DueMessage>> start(Platform platform, List<DueMessage> due, PlatformScheduler.Turn turn) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return attempt(platform, due, turn);
                    } finally {
                        turn.end(PlatformScheduler.Ending.NOT_CALLED);
                    }
                },
                Thread::startVirtualThread);
    }

    private List<DueMessage> attempt(Platform platform, List<DueMessage> due, PlatformScheduler.Turn turn) {
        String writer = Tokens.newId("writer");
        SendPermit permit = Retry.untilAvailable(() -> permitFor(platform, due)).orElse(null);
        List<Engine.Result> claims = Retry.untilAvailable(() -> claim(due, writer, permit));
        List<History> won = claims.stream()
                .map(Engine.Result::history)
                .filter(history -> history.awaitsAnswerFrom(writer))
                .toList();
        List<History> claimed =
                won.stream().filter(history -> history.isClaimedBy(writer)).toList();
        Set<String> flooding = Retry.untilAvailable(() -> floodLimits.exceededBy(platform, claimed));
        var outcomes = new HashMap<>(calls.make(
                platform,
                claimed.stream()
                        .filter(history -> !flooding.contains(history.id()))
                        .toList(),
                turn));
        boolean called = !outcomes.isEmpty();
        flooding.forEach(id -> outcomes.put(id, FloodLimits.EXCEEDED));
        List<Engine.Step> answers = won.stream()
                .map(history -> answer(history, outcomes.get(history.id())))
                .toList();
        Retry.untilAvailable(() -> engine.apply(answers));
        if (permit != null && permit.probe() && called) {
            probes.sent(platform, due.getFirst().message());
        }
        return IntStream.range(0, due.size())
                .filter(i -> claims.get(i).decision() instanceof Decision.NeedsPermit)
                .mapToObj(i -> due.get(i).with(claims.get(i).history()))
                .toList();
    }

    /** A breaker may have opened during the wait, and lets through only one message at a time. */
    private Optional<SendPermit> permitFor(Platform platform, List<DueMessage> due) {
        Message first = due.getFirst().message();
        if (first.terms().drill()) {
            return Optional.of(new SendPermit(platform.name(), false, null));
        }
        if (due.size() == 1) {
            return probes.clear(platform, first);
        }
        return probes.wouldProbe(platform, first)
                ? Optional.empty()
                : Optional.of(new SendPermit(
                        platform.name(),
                        false,
                        ids.mintCall(
                                clock.instant(), ThreadLocalRandom.current().nextLong())));
    }

    /** The turn may have been long in coming, so cancellations are looked for again. */
    private List<Engine.Result> claim(List<DueMessage> due, String writer, @Nullable SendPermit permit) {
        List<Message> messages = due.stream().map(DueMessage::message).toList();
        Set<String> cancelled = cancellations.among(messages);
        List<Optional<OptOut>> scopes = optOuts.scopesOf(due);
        return engine.apply(IntStream.range(0, due.size())
                .mapToObj(i -> due.get(i)
                        .claim(
                                writer,
                                cancelled.contains(messages.get(i).id()),
                                scopes.get(i).orElse(null),
                                permit))
                .toList());
    }

    private Engine.Step answer(History claimed, @Nullable Outcome outcome) {
        if (outcome == null) {
            return new Engine.Step(claimed, new Command.NotCalled(claimed.attempt()));
        }
        breakers.answer(claimed, outcome);
        return new Engine.Step(claimed, new Command.Answer(claimed.attempt(), outcome));
    }
}
