package org.smsrelay.api.accept;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.api.input.Names;
import org.smsrelay.api.keys.Keys;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.broker.Post;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Accepts what applications publish to the exchange {@code sms}. */
@Component
final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);
    private static final String ROUTING_KEY = "send";

    /** Each delivery may hold 1 MiB, and become 1,000 messages. */
    private static final int PREFETCH = 32;

    private final Acceptance acceptance;
    private final Keys keys;
    private final Publisher publisher;
    private final Clock clock;

    Inbox(Acceptance acceptance, Keys keys, Publisher publisher, Clock clock, Consumers consumers) {
        this.acceptance = acceptance;
        this.keys = keys;
        this.publisher = publisher;
        this.clock = clock;
        consumers.onMessage(Topology.INBOX, PREFETCH, (message, redelivered) -> onRequest(message));
    }

    private void onRequest(Message request) {
        MessageProperties properties = request.getMessageProperties();
        try {
            Acceptance.Envelope envelope = envelope(properties);
            reply(properties, HttpStatus.ACCEPTED, acceptance.accept(Fields.parse(request.getBody()), envelope));
        } catch (Refusal refusal) {
            LOG.warn(
                    "Parking a published request that was refused with {}",
                    refusal.status().value());
            publisher.publish(List.of(Post.parked(request, Topology.INBOX, refusal.detail(), clock.instant())));
            reply(properties, refusal.status(), refusal.problem());
        }
    }

    private Acceptance.Envelope envelope(MessageProperties properties) {
        boolean replay = Post.isReplay(properties);
        if (!replay && !ROUTING_KEY.equals(properties.getReceivedRoutingKey())) {
            throw Refusal.invalid("routing key", "must be \"" + ROUTING_KEY + "\".");
        }
        String key = properties.getMessageId();
        if (key == null || key.isBlank()) {
            throw Refusal.invalid(
                    "message_id",
                    "this property is required. It is the idempotency key, which makes a redelivery harmless.");
        }
        String sender = Names.check("user_id", Post.senderOf(properties));
        Instant askedAt = properties.getTimestamp() == null
                ? null
                : properties.getTimestamp().toInstant();
        if (replay && askedAt != null && askedAt.plus(Reservations.KEPT).isBefore(clock.instant())) {
            throw Refusal.invalid(
                    "timestamp",
                    "is over 7 days ago, so nothing shows any more whether this message_id was sent since.");
        }
        // No gate: the broker holds the request already, and waiting for room would keep codes behind a campaign.
        return new Acceptance.Envelope(
                sender, keys.newestNamed(sender).orElse(null), key, askedAt, messages -> {}, true);
    }

    private void reply(MessageProperties request, HttpStatus status, Object answer) {
        String replyTo = request.getReplyTo();
        if (replyTo != null
                && !Topology.workQueues().contains(replyTo)
                && !Topology.rungs().contains(replyTo)) {
            publisher.publish(List.of(Post.reply(replyTo, request.getCorrelationId(), status.value(), answer)));
        }
    }
}
