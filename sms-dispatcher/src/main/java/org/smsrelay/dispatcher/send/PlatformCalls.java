package org.smsrelay.dispatcher.send;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Lifecycle;
import org.smsrelay.common.lifecycle.Outcome;
import org.smsrelay.common.message.AttemptId;
import org.smsrelay.common.message.Body;
import org.smsrelay.common.message.Content;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Secret;
import org.smsrelay.dispatcher.health.Watch;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.Submission;
import org.springframework.stereotype.Component;

/** Makes the one call that a claim allows. */
@Component
final class PlatformCalls {
    private static final Duration[] BUCKETS = LongStream.of(25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);
    private static final Outcome DRILL = new Outcome.ChannelFailure("DRILL", Outcome.Scope.MESSAGE);

    private final Watch watch;
    private final Secret secret;
    private final Clock clock;
    private final MeterRegistry registry;
    private final Map<String, Timer> responseTimes = new ConcurrentHashMap<>();

    PlatformCalls(Watch watch, Secret secret, Clock clock, MeterRegistry registry) {
        this.watch = watch;
        this.secret = secret;
        this.clock = clock;
        this.registry = registry;
    }

    /** Gives the command that records what happened. */
    Command make(Platform platform, History claimed, Allowance allowance, Allowance.Permit permit) {
        Event claim = claimed.last();
        Message message = claimed.message().orElseThrow();
        if (message.terms().drill()) {
            return new Command.Answer(claim.attempt(), watch.answer(claimed, DRILL));
        }
        Submission submission = submission(message, claim.attempt(), platform.name());
        if (!Lifecycle.mayStillCall(claimed, platform.timeout(), clock.instant())) {
            return new Command.NotCalled(claim.attempt());
        }
        Outcome outcome = permit.spend(() -> call(platform, submission));
        if (outcome instanceof Outcome.TryLater later && later.throttled()) {
            allowance.throttled();
        }

        return new Command.Answer(claim.attempt(), watch.answer(claimed, outcome));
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

    private Outcome call(Platform platform, Submission submission) {
        Timer.Sample start = Timer.start(registry);
        try {
            return platform.send(submission);
        } catch (RuntimeException e) {
            // Its message may hold the number or the code.
            return new Outcome.Unknown(e.getClass().getSimpleName());
        } finally {
            start.stop(responseTimes.computeIfAbsent(platform.name(), this::responseTime));
        }
    }

    private Timer responseTime(String platform) {
        return Timer.builder("sms.platform.response")
                .description("How long a call to send took")
                .tag("platform", platform)
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }
}
