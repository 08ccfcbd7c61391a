package org.smsrelay.api.accept;

import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.templates.Template;
import org.smsrelay.api.templates.Templates;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.Post;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.message.Message;
import org.springframework.stereotype.Component;

/** Checks a request, and answers only when the broker has confirmed every message of it. */
@Component
final class Acceptance {
    private static final int MAX_KEY_LENGTH = 255;

    private final RelaySettings settings;
    private final Templates templates;
    private final Composer composer;
    private final Reservations reservations;
    private final Publisher publisher;
    private final Clock clock;
    private final SecureRandom random = new SecureRandom();

    /**
     * How a request came in.
     *
     * @param askedAt when it was made, if it may have waited since
     * @param gate may refuse new messages for want of room; a repeat passes it by
     */
    record Envelope(
            String sender,
            @Nullable String idempotencyKey,
            @Nullable Instant askedAt,
            Consumer<List<Message>> gate) {}

    record Answer(List<Accepted> messages) {}

    record Accepted(String id, String to, Status status) {}

    Acceptance(
            RelaySettings settings,
            Templates templates,
            Composer composer,
            Reservations reservations,
            Publisher publisher,
            Clock clock) {
        this.settings = settings;
        this.templates = templates;
        this.composer = composer;
        this.reservations = reservations;
        this.publisher = publisher;
        this.clock = clock;
    }

    Answer accept(Fields body, Envelope envelope) {
        SendRequest request = SendRequest.parse(body, settings.timeZone(), settings.region());
        List<Message> messages = envelope.idempotencyKey() == null
                ? admit(request, stamp(request, envelope), envelope)
                : composeOnce(request, body, envelope, envelope.idempotencyKey());
        // A repeat publishes again, since the first may have broken off halfway. The log drops the copies.
        publisher.publish(messages.stream().map(Job.Send::first).map(Post::now).toList());
        return new Answer(messages.stream()
                .map(message -> new Accepted(
                        message.id(), message.to(), History.empty(message.id()).status()))
                .toList());
    }

    private List<Message> composeOnce(SendRequest request, Fields body, Envelope envelope, String key) {
        if (key.isBlank() || key.length() > MAX_KEY_LENGTH) {
            throw Refusal.invalid("Idempotency-Key", "must have 1 to " + MAX_KEY_LENGTH + " characters.");
        }
        Stamp frozen = reservations.reserve(envelope.sender(), key, body, () -> {
            Stamp stamp = stamp(request, envelope);
            admit(request, stamp, envelope);
            return stamp;
        });
        return composer.compose(request, frozen, envelope.sender(), key);
    }

    private List<Message> admit(SendRequest request, Stamp stamp, Envelope envelope) {
        List<Message> messages = composer.compose(request, stamp, envelope.sender(), envelope.idempotencyKey());
        envelope.gate().accept(messages);
        return messages;
    }

    private Stamp stamp(SendRequest request, Envelope envelope) {
        String name = request.template();
        Template template = name == null
                ? null
                : templates
                        .named(name)
                        .orElseThrow(
                                () -> Refusal.invalid("template", "there is none named " + Refusal.quote(name) + "."));
        Instant now = clock.instant();
        Instant askedAt = envelope.askedAt() != null && envelope.askedAt().isBefore(now) ? envelope.askedAt() : now;
        return new Stamp(now, askedAt, random.nextLong(), settings.mode(), template);
    }
}
