package org.smsrelay.common.broker;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.springframework.amqp.core.Message;

/** Puts the sends of a busy flow that fall due at the same moment into short lists, so that they share calls. */
public final class DueBundler {
    private final Consumer<List<OutboundMessage>> publisher;
    private final Clock clock;
    private final BusyFlows busy = new BusyFlows();
    private final Map<BundleKey, Gathered> gathering = new HashMap<>();

    private record Gathered(List<Job.Send> jobs, Future<Void> published) {}

    public DueBundler(Consumer<List<OutboundMessage>> publisher, Clock clock) {
        this.publisher = publisher;
        this.clock = clock;
    }

    /** Takes a delivery that is about to fall due, unless it should go on by itself. The future ends when the broker has its jobs. */
    public synchronized Optional<Future<Void>> offer(Instant due, String queue, Message delivery) {
        var key = new BundleKey(queue, Flow.in(delivery.getMessageProperties()), due);
        int count = Bundles.count(delivery.getMessageProperties());
        if (key.flow().equals(Flow.NONE)
                || count >= BrokerJobQueue.SHORT_LIST
                || !busy.isBusyWith(key.flow(), count, clock.instant())) {
            return Optional.empty();
        }
        List<Job.Send> jobs = Bundles.unpack(delivery, Job.Send.class);
        Gathered gathered = gathering.computeIfAbsent(key, absent -> begin(key, due));
        gathered.jobs().addAll(jobs);
        return Optional.of(gathered.published());
    }

    private Gathered begin(BundleKey key, Instant due) {
        var jobs = new ArrayList<Job.Send>();
        long nanos = Duration.between(clock.instant(), due).toNanos();
        return new Gathered(
                jobs,
                CompletableFuture.runAsync(
                        () -> publish(key, due, jobs),
                        CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS, Thread::startVirtualThread)));
    }

    private void publish(BundleKey key, Instant due, List<Job.Send> jobs) {
        synchronized (this) {
            gathering.remove(key);
        }
        publisher.accept(key.bundle(jobs, BrokerJobQueue.SHORT_LIST, due));
    }
}
