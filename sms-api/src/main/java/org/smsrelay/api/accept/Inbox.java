package org.smsrelay.api.accept;

import static java.util.Objects.requireNonNullElse;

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
    private static final String ANONYMOUS = "amqp";

    /** Each delivery may hold 1 MiB, and become 1,000 messages. */
    private static final int PREFETCH = 32;

    private final Acceptance acceptance;
    private final Keys keys;
    private final Publisher publisher;

    Inbox(Acceptance acceptance, Keys keys, Publisher publisher, Consumers consumers) {
        this.acceptance = acceptance;
        this.keys = keys;
        this.publisher = publisher;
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
            publisher.publish(List.of(Post.parked(request, Topology.INBOX, refusal.detail())));
            reply(properties, refusal.status(), refusal.problem());
        }
    }

    private Acceptance.Envelope envelope(MessageProperties properties) {
        if (!ROUTING_KEY.equals(properties.getReceivedRoutingKey())) {
            throw Refusal.invalid("routing key", "must be \"" + ROUTING_KEY + "\".");
        }
        String key = properties.getMessageId();
        if (key == null || key.isBlank()) {
            throw Refusal.invalid(
                    "message_id",
                    "this property is required. It is the idempotency key, which makes a redelivery harmless.");
        }
        String sender = Names.check("user_id", requireNonNullElse(properties.getReceivedUserId(), ANONYMOUS));
        Instant askedAt = properties.getTimestamp() == null
                ? null
                : properties.getTimestamp().toInstant();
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
