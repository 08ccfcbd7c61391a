package org.smsrelay.dispatcher.send;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.smsrelay.common.broker.Flow;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.engine.Engine;
import org.smsrelay.common.index.Indexer;
import org.smsrelay.common.lifecycle.Decision;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.log.BulkCancellations;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.message.Priority;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.common.work.Retry;
import org.smsrelay.dispatcher.health.Probes;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.Platforms;
import org.springframework.stereotype.Component;

/** Takes the due messages of one delivery to their channels: asks where each goes, and waits for turns at the platforms. */
@Component
final class Sender {
    private final MessageLog log;
    private final Engine engine;
    private final Indexer indexer;
    private final BulkCancellations cancellations;
    private final OptOutChecks optOuts;
    private final Platforms platforms;
    private final PlatformSchedulers schedulers;
    private final Probes probes;
    private final AttemptRunner attempts;
    private final Overflow overflow;
    private final LineHandover handover;
    private final Clock clock;

    Sender(
            MessageLog log,
            Engine engine,
            Indexer indexer,
            BulkCancellations cancellations,
            OptOutChecks optOuts,
            Platforms platforms,
            PlatformSchedulers schedulers,
            Probes probes,
            AttemptRunner attempts,
            Overflow overflow,
            LineHandover handover,
            Clock clock) {
        this.log = log;
        this.engine = engine;
        this.indexer = indexer;
        this.cancellations = cancellations;
        this.optOuts = optOuts;
        this.platforms = platforms;
        this.schedulers = schedulers;
        this.probes = probes;
        this.attempts = attempts;
        this.overflow = overflow;
        this.handover = handover;
        this.clock = clock;
    }

    /**
     * Returns when each message has an outcome or waits for something else.
     *
     * @param mayOverflow whether they came by a queue that has a bulk queue beside it
     */
    void send(List<Job.Send> jobs, Flow flow, boolean mayOverflow) {
        List<DueMessage> due = load(jobs);
        if (due.stream().anyMatch(one -> one.priority() != Priority.HIGH)) {
            indexer.awaitRoom(jobs.size());
        }
        due = useHeadStart(due);
        // While they wait for their turn, a switch or a breaker may send messages another way.
        while (!due.isEmpty()) {
            var rerouted = new ArrayList<DueMessage>();
            route(due).forEach((platform, messages) -> {
                PlatformScheduler scheduler = schedulers.of(platform);
                if (LineHandover.isCalledFor(platform)) {
                    handover.putBack(messages, flow, !mayOverflow);
                } else if (mayOverflow && overflow.isCalledFor(scheduler, messages.getFirst(), flow)) {
                    overflow.moveToBulk(messages, flow);
                } else {
                    rerouted.addAll(call(platform, CallGroup.of(messages, platform), flow));
                }
            });
            due = rerouted;
        }
    }

    private List<DueMessage> load(List<Job.Send> jobs) {
        Iterator<History> logged =
                log.loadThrough(jobs.stream().filter(Job::needsItsLog).toList()).iterator();
        var due = new ArrayList<DueMessage>();
        for (Job.Send job : jobs) {
            if (job.needsItsLog()) {
                due.add(DueMessage.of(job, logged.next()));
            } else {
                due.add(DueMessage.onFirstHop(job));
            }
        }
        return due;
    }

    /** A job that comes earlier than that is put back on the timer by the lifecycle. */
    private List<DueMessage> useHeadStart(List<DueMessage> due) {
        Instant now = clock.instant();
        Instant latest = due.stream()
                .flatMap(one -> one.history().scheduledFor().stream())
                .max(Comparator.naturalOrder())
                .orElse(now);
        if (!latest.isAfter(now) || latest.isAfter(now.plus(Job.Send.HEAD_START))) {
            return due;
        }
        List<DueMessage> checked = optOuts.checkAhead(due);
        Retry.sleep(Duration.between(clock.instant(), latest));
        return checked;
    }

    /** Settles the messages that need no platform, and gives the others by the platform that they need. */
    private Map<Platform, List<DueMessage>> route(List<DueMessage> due) {
        Set<String> cancelled =
                cancellations.among(due.stream().map(DueMessage::message).toList());
        List<Engine.Result> results = engine.apply(due.stream()
                .map(one -> one.route(cancelled.contains(one.job().id())))
                .toList());
        var byPlatform = new LinkedHashMap<Platform, List<DueMessage>>();
        for (int i = 0; i < due.size(); i++) {
            if (results.get(i).decision() instanceof Decision.NeedsPermit(String platform)) {
                byPlatform
                        .computeIfAbsent(platforms.named(platform).orElseThrow(), unused -> new ArrayList<>())
                        .add(due.get(i).with(results.get(i).history()));
            }
        }
        return byPlatform;
    }

    /** Starts a call at each turn, and waits for them all. Gives the messages that have to be routed again. */
    private List<DueMessage> call(Platform platform, List<CallGroup> groups, Flow flow) {
        var rerouted = new ArrayList<DueMessage>();
        var calls = new ArrayList<CompletableFuture<List<DueMessage>>>();
        try {
            for (CallGroup group : groups) {
                while (!group.isEmpty()) {
                    DueMessage first = group.first();
                    schedulers
                            .of(platform)
                            .await(
                                    first.priority(),
                                    flow,
                                    probes.wouldProbe(platform, first.message()) ? 1 : group.nextCall(),
                                    () -> !LineHandover.isCalledFor(platform)
                                            && engine.preview(first.route(false))
                                                    .equals(new Decision.NeedsPermit(platform.name())))
                            .ifPresentOrElse(
                                    turn -> calls.add(attempts.start(platform, group.take(turn.recipients()), turn)),
                                    () -> rerouted.addAll(group.take(Integer.MAX_VALUE)));
                }
            }
        } finally {
            // A dispatcher that is stopping waits for its deliveries, and so for these.
            calls.forEach(call -> rerouted.addAll(Parallel.await(call)));
        }
        return rerouted;
    }
}
