package org.smsrelay.common.broker;

import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.json.Json;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;

/**
 * Something to publish.
 *
 * @param mustArrive whether it is an error that no queue takes it. False for queues that users own, since a missing or
 *     full one must not hold up sending.
 */
public record OutboundMessage(String exchange, String routingKey, Message message, boolean mustArrive) {
    /** On the ladder: when the job is due, in epoch milliseconds. */
    public static final String DUE_HEADER = "x-sms-due";

    /** On the ladder: the queue that the job goes to when due. In {@code sms.parked}: the queue that it came from. */
    public static final String QUEUE_HEADER = "x-sms-queue";

    /** On what is parked or replayed: the {@code user_id} that it first came with, which only its owner may set. */
    public static final String SENDER_HEADER = "x-sms-sender";

    /** The sender of a request without {@code user_id}. */
    public static final String ANONYMOUS = "amqp";

    /** The timer itself waits out what is shorter than this. */
    public static final Duration LAST_STRETCH = Duration.ofSeconds(2);

    /** A job comes off the ladder at least this early, since a busy broker dead-letters late. */
    private static final Duration LEAD = Duration.ofSeconds(1);

    public static OutboundMessage now(Job job) {
        return toQueue(job.queue(), json(Json.terse(job)));
    }

    public static OutboundMessage at(Instant due, Job job, Instant now) {
        return at(due, job.queue(), Json.terse(job), now);
    }

    public static OutboundMessage at(Instant due, String queue, byte[] body, Instant now) {
        return at(due, queue, json(body), now);
    }

    /**
     * The next hop of what has come off the ladder. It is a fresh message: one that kept its {@code x-death} header would
     * count as a dead-letter cycle on its second visit to a rung.
     */
    public static OutboundMessage nextHop(Instant due, String queue, Message delivery, Instant now) {
        Message fresh = json(delivery.getBody());
        MessageProperties to = fresh.getMessageProperties();
        to.setContentEncoding(delivery.getMessageProperties().getContentEncoding());
        delivery.getMessageProperties().getHeaders().forEach((name, value) -> {
            if (name.startsWith("x-sms-")) {
                to.setHeader(name, value);
            }
        });
        return at(due, queue, fresh, now);
    }

    static OutboundMessage at(Instant due, String queue, Message message, Instant now) {
        Duration left = Duration.between(now, due);
        if (!left.isPositive()) {
            return toQueue(queue, message);
        }
        message.getMessageProperties().setHeader(DUE_HEADER, due.toEpochMilli());
        message.getMessageProperties().setHeader(QUEUE_HEADER, queue);
        return toQueue(
                left.compareTo(LAST_STRETCH) < 0 ? Topology.TIMER : Topology.rungWithin(left.minus(LEAD)), message);
    }

    public static OutboundMessage event(String routingKey, Object event) {
        return new OutboundMessage(Topology.EVENTS_EXCHANGE, routingKey, json(Json.bytes(event)), false);
    }

    public static OutboundMessage reply(String replyTo, @Nullable String correlationId, int status, Object answer) {
        Message message = json(Json.bytes(answer));
        message.getMessageProperties().setCorrelationId(correlationId);
        message.getMessageProperties().setHeader("x-sms-status", status);
        return new OutboundMessage("", replyTo, message, false);
    }

    /** A delivery without a timestamp gets {@code since}, so that it ages while it is parked. */
    @SuppressWarnings("JavaUtilDate")
    public static OutboundMessage parked(Message original, String queue, ParkedReason reason, Instant since) {
        Message message = copy(original, senderOf(original.getMessageProperties()));
        MessageProperties to = message.getMessageProperties();
        reason.writeTo(to);
        to.setHeader(QUEUE_HEADER, queue);
        if (to.getTimestamp() == null || to.getTimestamp().toInstant().isAfter(since)) {
            to.setTimestamp(Date.from(since));
        }
        return toQueue(Topology.PARKED, message);
    }

    /** Takes a parked delivery back to the queue that it came from, if it names one. */
    public static Optional<OutboundMessage> replayed(Message parked) {
        MessageProperties from = parked.getMessageProperties();
        return Optional.ofNullable(from.getHeaders().get(QUEUE_HEADER))
                .map(Object::toString)
                .filter(Topology.workQueues()::contains)
                .map(queue -> toQueue(
                        queue, copy(parked, Objects.toString(from.getHeaders().get(SENDER_HEADER), ANONYMOUS))));
    }

    /** A replay comes through the default exchange. Publishers may not write to that, so their headers count for nothing. */
    public static boolean isReplay(MessageProperties received) {
        return "".equals(received.getReceivedExchange())
                && received.getHeaders().containsKey(SENDER_HEADER);
    }

    public static String senderOf(MessageProperties received) {
        return Objects.toString(
                isReplay(received) ? received.getHeaders().get(SENDER_HEADER) : received.getReceivedUserId(),
                ANONYMOUS);
    }

    /** Keeps the body, what identifies it and when it was made, but no expiry. */
    private static Message copy(Message original, String sender) {
        MessageProperties from = original.getMessageProperties();
        Message message = json(original.getBody());
        MessageProperties to = message.getMessageProperties();
        to.setContentEncoding(from.getContentEncoding());
        to.setMessageId(from.getMessageId());
        to.setCorrelationId(from.getCorrelationId());
        to.setTimestamp(from.getTimestamp());
        to.setHeader(SENDER_HEADER, sender);
        return message;
    }

    static OutboundMessage toQueue(String queue, Message message) {
        return new OutboundMessage("", queue, message, true);
    }

    static Message json(byte[] body) {
        var properties = new MessageProperties();
        properties.setContentType(MessageProperties.CONTENT_TYPE_JSON);
        return new Message(body, properties);
    }
}
