package org.smsrelay.tools.chaos;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.smsrelay.tools.UserError;

/**
 * Wipes all of the broker's data. Only what is in the log is promised to outlive that, so the traffic pauses until every
 * accepted message has an event, and the judge needs no excuse for this fault. Likewise a receipt that cannot be asked for
 * passes through the broker, so those platforms are off meanwhile.
 */
final class BrokerLoss {
    private static final Duration LOGGING_LIMIT = Duration.ofMinutes(5);
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    /** Reading every list is costly, and slows down what it waits for. */
    private static final Duration LISTING_INTERVAL = Duration.ofSeconds(15);

    private final DrillSystem system;
    private final Traffic traffic;
    private final Consumer<String> progress;
    private final AtomicLong parked = new AtomicLong();

    BrokerLoss(DrillSystem system, Traffic traffic, Consumer<String> progress) {
        this.system = system;
        this.traffic = traffic;
        this.progress = progress;
    }

    void inject() throws IOException, InterruptedException {
        traffic.gate().pauseFor(() -> {
            switchUnaskable(false);
            awaitLogged();
            awaitReceipts();
            progress.accept("(every accepted message has an event; wiping RabbitMQ)");
            system.wipeBroker();
        });
        progress.accept("(RabbitMQ is back, empty, and the traffic goes on)");
        // The next fault on the broker may take a node away, and a queue needs its nodes when it is declared.
        Attempts.repeat(LOGGING_LIMIT, POLL_INTERVAL, turn -> system.requireDeclared());
        switchUnaskable(true);
    }

    private void switchUnaskable(boolean on) throws InterruptedException {
        Attempts.repeat(
                LOGGING_LIMIT,
                POLL_INTERVAL,
                turn -> DrillSystem.UNASKABLE.forEach(
                        platform -> system.api(turn).put("/v1/platforms/" + platform + "/switch", Map.of("on", on))));
    }

    /** A receipt that never comes is left for the judge to find. */
    private void awaitReceipts() throws InterruptedException {
        // For the calls that were in flight at the switch.
        Thread.sleep(LISTING_INTERVAL);
        try {
            Attempts.repeat(LOGGING_LIMIT, LISTING_INTERVAL, turn -> {
                var statuses = new ReportedStatuses(system.api(turn));
                if (statuses.listsBehindSeconds() >= LISTING_INTERVAL.toSeconds()
                        || statuses.anySubmittedTo(DrillSystem.UNASKABLE)) {
                    throw new UserError("Receipts are still awaited.");
                }
            });
        } catch (UserError stillAwaited) {
            progress.accept("(%s Going on.)".formatted(stillAwaited.getMessage()));
        }
    }

    /** What was parked before the wipe, which would otherwise hide it. */
    long parkedBefore() {
        return parked.get();
    }

    /** The limit is for each step forward, since a cluster on one machine takes long over a backlog. */
    private void awaitLogged() throws InterruptedException {
        var missing = new AtomicLong(Long.MAX_VALUE);
        while (missing.get() > 0) {
            Attempts.repeat(
                    LOGGING_LIMIT,
                    LISTING_INTERVAL,
                    turn -> missing.set(countUnlisted(new ReportedStatuses(system.api(turn)), missing.get())));
            if (missing.get() > 0) {
                progress.accept("(%d accepted messages are not listed yet)".formatted(missing.get()));
                Thread.sleep(LISTING_INTERVAL);
            }
        }
    }

    /** A message is listed only after its first event. Fails unless fewer are missing than before. */
    private long countUnlisted(ReportedStatuses statuses, long before) {
        parked.set(statuses.parked());
        var listed = statuses.all();
        long missing = traffic.requests().stream()
                .filter(request -> request.accepted() && !listed.containsKey(request.to()))
                .count();
        if (missing >= before) {
            throw new UserError("%d accepted messages are in no list, and %d are parked, so RabbitMQ was not wiped."
                    .formatted(missing, parked.get()));
        }
        return missing;
    }
}
