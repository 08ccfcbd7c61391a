package org.smsrelay.dispatcher.timer;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.broker.DueBundler;
import org.smsrelay.common.broker.OutboundMessage;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.common.work.Retry;
import org.springframework.amqp.core.Message;
import org.springframework.stereotype.Component;

/**
 * Moves each job that comes off the ladder one hop on: to the longest rung that still fits, or to its queue when due.
 * Every hop goes by the absolute due time, so lag and downtime do not add up. It needs neither MongoDB nor a platform.
 */
@Component
final class Timer {
    /** Bounds how many deliveries can wait out their last stretch at once. */
    private static final int PREFETCH = 4000;

    private final Publisher publisher;
    private final DueBundler bundler;
    private final Clock clock;

    Timer(Publisher publisher, Clock clock, Consumers consumers) {
        this.publisher = publisher;
        this.bundler = new DueBundler(publisher::publish, clock);
        this.clock = clock;
        consumers.onMessage(Topology.TIMER, PREFETCH, this::hop);
    }

    private void hop(Message message) {
        Number dueMillis = requireNonNull(message.getMessageProperties().getHeader(OutboundMessage.DUE_HEADER));
        String queue = requireNonNull(message.getMessageProperties().getHeader(OutboundMessage.QUEUE_HEADER));
        if (!Topology.workQueues().contains(queue)) {
            throw new IllegalArgumentException("No such queue");
        }
        Instant due = Instant.ofEpochMilli(dueMillis.longValue());
        Duration left = Duration.between(clock.instant(), due);
        if (left.isPositive() && left.compareTo(OutboundMessage.LAST_STRETCH) < 0) {
            Optional<Future<Void>> bundled = bundler.offer(due, queue, message);
            if (bundled.isPresent()) {
                Parallel.await(bundled.get());
                return;
            }
            Retry.sleep(left);
        }
        publisher.publish(List.of(OutboundMessage.nextHop(due, queue, message, clock.instant())));
    }
}
