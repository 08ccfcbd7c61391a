package org.smsrelay.common.broker;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.engine.JobQueue;
import org.smsrelay.common.lifecycle.Effect;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.phones.PhoneOffers;
import org.smsrelay.common.work.Batcher;
import org.springframework.stereotype.Component;

/** Publishes jobs, bundling those that go the same way at the same time. */
@Component
public final class BrokerJobQueue implements JobQueue {
    /** More sends than this, in one bundle, go to the bulk queue. */
    static final int SHORT_LIST = 20;

    /** A bundle of queries is recorded when its slowest is answered. */
    private static final int MOST_QUERIES = 50;

    /** Queries and scheduled sends are put off to the next such step, so that many fall due together. */
    private static final Duration QUERY_STEP = Duration.ofMillis(250);

    private static final Duration SEND_STEP = Duration.ofMillis(50);

    private static final Batcher.Linger LINGER =
            new Batcher.Linger(Duration.ofMillis(50), Duration.ofMillis(4), SHORT_LIST);

    private final Publisher publisher;
    private final Batcher<Routed, Boolean> singles;
    private final BusyFlows busy = new BusyFlows();
    private final PhoneOffers offers;
    private final Clock clock;

    /** @param due absent for now */
    public record Routed(Job job, Flow flow, @Nullable Instant due) {}

    BrokerJobQueue(Publisher publisher, PhoneOffers offers, Clock clock) {
        this.publisher = publisher;
        this.offers = offers;
        this.clock = clock;
        this.singles = new Batcher<>("RabbitMQ", LINGER, List.of(this::publishSingles));
    }

    /** Puts new messages on their first hop. Single ones of a busy flow travel as short lists, unless urgent. */
    public void start(List<Message> messages) {
        List<Routed> jobs = messages.stream().map(BrokerJobQueue::firstHop).toList();
        if (jobs.size() == 1 && !messages.getFirst().isUrgent()) {
            singles.callAll(jobs);
        } else {
            publish(jobs);
        }
    }

    private List<Boolean> publishSingles(List<Routed> jobs) {
        var messages = new ArrayList<OutboundMessage>();
        jobs.stream().collect(Collectors.groupingBy(Routed::flow)).forEach((flow, ofFlow) -> {
            int together = busy.isBusyWith(flow, ofFlow.size(), clock.instant()) ? SHORT_LIST : 1;
            ListUtils.partition(ofFlow, together).forEach(part -> messages.addAll(bundle(part, SHORT_LIST)));
        });
        publisher.publish(messages);
        return Collections.nCopies(jobs.size(), true);
    }

    @Override
    public void submit(List<Entry> entries) {
        List<History> offered = entries.stream()
                .filter(entry -> entry.effect() instanceof Effect.Offer)
                .map(Entry::history)
                .toList();
        var messages = new ArrayList<>(
                bundle(entries.stream().flatMap(BrokerJobQueue::route).toList(), SHORT_LIST));
        if (!offered.isEmpty()) {
            offers.add(offered);
            // An empty bundle, which wakes the polls that are waiting.
            messages.add(OutboundMessage.at(Instant.EPOCH, Topology.PHONE, Bundles.encode(List.of()), clock.instant()));
        }
        publisher.publish(messages);
    }

    public void publish(List<Routed> jobs) {
        publisher.publish(bundle(jobs, SHORT_LIST));
    }

    /** Sends go to their bulk queue, however few they are. */
    public void publishInBulk(List<Routed> jobs) {
        publisher.publish(bundle(jobs, 0));
    }

    private static Routed firstHop(Message message) {
        return new Routed(Job.Send.first(message), Flow.of(message), null);
    }

    private static Stream<Routed> route(Entry entry) {
        History history = entry.history();
        Message message = history.message().orElseThrow();
        return switch (entry.effect()) {
            case Effect.Send(int sequence, Instant at) ->
                Stream.of(new Routed(
                        new Job.Send(history.id(), sequence, message.terms().priority(), null),
                        Flow.of(message),
                        history.scheduledFor().isPresent()
                                ? roundUp(at, SEND_STEP).minus(Job.Send.HEAD_START)
                                : at));
            case Effect.Wake(int sequence, Instant at) ->
                Stream.of(new Routed(new Job.Wake(history.id(), sequence), Flow.NONE, at));
            case Effect.Query(int sequence, Instant at) ->
                Stream.of(new Routed(new Job.Query(history.id(), sequence), Flow.NONE, roundUp(at, QUERY_STEP)));
            case Effect.Start(Message copy) -> Stream.of(firstHop(copy));
            case Effect.Offer offer -> Stream.empty();
            case Effect.Rest rest -> Stream.empty();
        };
    }

    private static Instant roundUp(Instant time, Duration step) {
        return Instant.ofEpochMilli(Math.ceilDiv(time.toEpochMilli(), step.toMillis()) * step.toMillis());
    }

    /** @param shortList more sends than this that go the same way take the bulk queue */
    private List<OutboundMessage> bundle(List<Routed> jobs, int shortList) {
        Instant now = clock.instant();
        var groups = new LinkedHashMap<BundleKey, List<Job>>();
        for (Routed routed : jobs) {
            Instant due = routed.due() != null && routed.due().isAfter(now) ? routed.due() : null;
            groups.computeIfAbsent(new BundleKey(routed.job().queue(), routed.flow(), due), key -> new ArrayList<>())
                    .add(routed.job());
        }
        var messages = new ArrayList<OutboundMessage>();
        groups.forEach((key, together) -> {
            Job first = together.getFirst();
            BundleKey target = first instanceof Job.Send send && together.size() > shortList
                    ? key.toQueue(Topology.bulkQueue(send.priority()))
                    : key;
            messages.addAll(
                    target.bundle(together, first instanceof Job.Query ? MOST_QUERIES : Bundles.MOST_JOBS, now));
        });
        return messages;
    }
}
