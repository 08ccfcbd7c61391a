package org.smsrelay.common.broker;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.core.AmqpAdmin;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.connection.ChannelProxy;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.api.ChannelAwareMessageListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Consumes queues, and acknowledges a delivery only when its handler is done. Through an outage a handler pauses;
 * nothing is requeued. A delivery that fails for any other reason is itself bad, and is parked.
 */
@Component
public final class Consumers implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Consumers.class);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);
    private static final int UNLIMITED = 1_000_000;

    private final ConnectionFactory connections;
    private final AmqpAdmin admin;
    private final Parking parking;
    private final Clock clock;
    private final Set<Handling> handling = ConcurrentHashMap.newKeySet();
    private final List<DirectMessageListenerContainer> containers = new ArrayList<>();
    private final Semaphore idle = new Semaphore(UNLIMITED);
    private volatile boolean running;

    private record Handling(Thread thread, Channel channel, Backlog backlog) {}

    /**
     * The jobs of one lane that this process holds.
     *
     * @param since when the oldest came, leaving out new messages, which the sweep cannot miss; absent if there are no others
     */
    public record Backlog(Lane lane, int jobs, @Nullable Instant since) {
        Backlog plus(Backlog other) {
            boolean older = since != null && (other.since == null || since.isBefore(other.since));
            return new Backlog(lane, jobs + other.jobs, older ? since : other.since);
        }

        public boolean isOlderThan(Instant time) {
            return since != null && since.isBefore(time);
        }
    }

    Consumers(ConnectionFactory connections, AmqpAdmin admin, Parking parking, Clock clock) {
        this.connections = connections;
        this.admin = admin;
        this.parking = parking;
        this.clock = clock;
    }

    /** Hands over all the jobs of a delivery together; see {@link Bundles}. */
    public <J extends Job> void onJobs(String queue, Class<J> type, int prefetch, Consumer<List<J>> handler) {
        onMessage(queue, prefetch, message -> parking.handleJobs(queue, message, type, handler));
    }

    public List<Backlog> backlogs() {
        var byLane = new HashMap<Lane, Backlog>();
        handling.forEach(one -> byLane.merge(one.backlog().lane(), one.backlog(), Backlog::plus));
        return List.copyOf(byLane.values());
    }

    /** The broker has given these deliveries out again, as it does after its {@code consumer_timeout}. */
    @Scheduled(fixedDelay = 1000)
    void stopHandlersOfClosedChannels() {
        handling.stream()
                .filter(one -> !one.channel().isOpen())
                .forEach(one -> one.thread().interrupt());
    }

    /** Handles up to {@code prefetch} deliveries at once, each on a virtual thread. */
    public void onMessage(String queue, int prefetch, Consumer<Message> handler) {
        var container = new DirectMessageListenerContainer(connections);
        container.setQueueNames(queue);
        container.setAmqpAdmin(admin);
        container.setAutoDeclare(false);
        container.setMissingQueuesFatal(false);
        container.setAcknowledgeMode(AcknowledgeMode.MANUAL);
        container.setPrefetchCount(prefetch);
        container.setMonitorInterval(1000);
        container.setFailedDeclarationRetryInterval(1000);
        container.setRecoveryInterval(1000);
        container.setMessageListener((ChannelAwareMessageListener) (message, proxy) -> {
            // After a lost connection Spring's proxy stands for a new channel, where this tag is unknown or another's.
            Channel channel = ((ChannelProxy) requireNonNull(proxy)).getTargetChannel();
            Thread.startVirtualThread(() -> deliver(queue, message, channel, handler));
        });
        container.afterPropertiesSet();
        containers.add(container);
    }

    private void deliver(String queue, Message message, Channel channel, Consumer<Message> handler) {
        // What is left unacknowledged here goes back to its queue when the channel closes.
        if (!running || !idle.tryAcquire()) {
            return;
        }
        MessageProperties properties = message.getMessageProperties();
        var ours = new Handling(
                Thread.currentThread(),
                channel,
                new Backlog(
                        Lane.ofDelivery(queue, properties),
                        Bundles.count(properties),
                        Bundles.isFirstHop(properties) ? null : clock.instant()));
        handling.add(ours);
        try {
            parking.handle(queue, message, () -> handler.accept(message));
            channel.basicAck(properties.getDeliveryTag(), false);
        } catch (IOException | RuntimeException e) {
            LOG.debug(
                    "A delivery from {} was not acknowledged, and will come again ({})",
                    queue,
                    e.getClass().getSimpleName());
        } finally {
            handling.remove(ours);
            idle.release();
        }
    }

    @Override
    public void start() {
        running = true;
        containers.forEach(DirectMessageListenerContainer::start);
    }

    /** Starts nothing new and lets the handlers that are under way finish, so that no platform's answer is lost. */
    @Override
    public void stop() {
        running = false;
        try {
            if (!idle.tryAcquire(UNLIMITED, DRAIN_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                LOG.warn(
                        "Stopping with {} deliveries unfinished; they will come again",
                        UNLIMITED - idle.availablePermits());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        containers.forEach(DirectMessageListenerContainer::destroy);
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
