package org.smsrelay.dispatcher.send;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Outcome;
import org.smsrelay.common.message.AttemptId;
import org.smsrelay.common.message.Body;
import org.smsrelay.common.message.Content;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Secret;
import org.smsrelay.dispatcher.health.ChannelPolicies;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.Platforms;
import org.smsrelay.dispatcher.platform.Submission;
import org.springframework.stereotype.Component;

/** Makes the one call that a claim allows. */
@Component
final class PlatformCalls {
    private static final Logger LOG = LoggerFactory.getLogger(PlatformCalls.class);

    private final Platforms platforms;
    private final ChannelPolicies policies;
    private final Secret secret;
    private final Clock clock;

    PlatformCalls(Platforms platforms, ChannelPolicies policies, Secret secret, Clock clock) {
        this.platforms = platforms;
        this.policies = policies;
        this.secret = secret;
        this.clock = clock;
    }

    /** Gives the command that records what happened. */
    Command make(History claimed) {
        Event claim = claimed.last();
        Message message = claimed.message().orElseThrow();
        Platform platform = platforms.named(requireNonNull(claim.channel())).orElseThrow();
        Submission submission = submission(message, claim.attempt(), platform.name());

        // Storing the claim may have taken long. Past its deadline, others would take this worker for dead.
        Instant now = clock.instant();
        if (!now.isBefore(message.terms().expiresAt())
                || now.plus(platform.timeout()).isAfter(requireNonNull(claim.wakeAt()))) {
            return new Command.NotCalled(claim.attempt());
        }
        Outcome outcome = call(platform, submission);
        if (!(outcome instanceof Outcome.Accepted)) {
            LOG.info("{} answered {}", platform.name(), outcome);
            policies.lookForNewPhones();
        }
        return new Command.Answer(claim.attempt(), outcome);
    }

    private Submission submission(Message message, int attempt, String platform) {
        Content content = message.content();
        Body body = content.body().open(secret);
        return new Submission(
                new AttemptId(message.id(), attempt).toString(),
                message.to(),
                requireNonNull(content.signature()),
                requireNonNull(content.platforms().get(platform)),
                body.params(),
                body.text());
    }

    private static Outcome call(Platform platform, Submission submission) {
        try {
            return platform.send(submission);
        } catch (RuntimeException e) {
            // Its message may hold the number or the code.
            return new Outcome.Unknown(e.getClass().getSimpleName());
        }
    }
}
