package org.smsrelay.tools.bench;

import java.time.Duration;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.process.Waiting;
import org.smsrelay.tools.stack.Installation;

/**
 * Drops all work that waits: in the queues, in what consumers have prefetched, and in the due times from which the sweep
 * would publish it again. Work in progress makes more of each, so it is repeated until nothing moves.
 */
final class RelayReset {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    /** Longer than the writer of the lists lingers. */
    private static final Duration QUIET = Duration.ofSeconds(1);

    /** A backlog that consumers work off in this time is not worth their reconnecting. */
    private static final Duration DISCONNECT_AFTER = Duration.ofSeconds(2);

    /** Each consumer tries to come back once a second. */
    private static final Duration RECONNECT_DELAY = Duration.ofSeconds(2);

    private static final Duration PROBE_LIMIT = Duration.ofSeconds(90);

    private final ApiClient api;
    private final BenchBroker broker;
    private final FakePlatform platform;
    private final Database database;

    RelayReset(Installation installation, FakePlatform platform, Database database) {
        this.platform = platform;
        this.database = database;
        api = installation.api();
        broker = new BenchBroker(installation.backends());
    }

    void run() {
        if (awaitQuiet()) {
            requireSending();
            awaitQuiet();
        }
        database.checkpoint();
    }

    /** Says whether the consumers had to be disconnected. */
    private boolean awaitQuiet() {
        long deadline = Time.after(Time.now(), LIMIT);
        long disconnectAt = Time.after(Time.now(), DISCONNECT_AFTER);
        boolean disconnected = false;
        while (Time.now() < deadline) {
            long start = Time.now();
            long stored = stored();
            broker.purge();
            Time.sleepUntil(Time.after(start, QUIET));
            if (platform.lastCall() >= start) {
                if (Time.now() >= disconnectAt) {
                    broker.purgeWithPrefetched();
                    disconnected = true;
                    Time.sleepUntil(Time.after(Time.now(), RECONNECT_DELAY));
                    // Or the sweep would refill the queues, and the calls would never stop.
                    database.forgetDueTimes();
                }
            } else if (database.forgetDueTimes() == 0 && stored() == stored && listsAreCurrent()) {
                return disconnected;
            }
        }
        throw new UserError("The services were still busy five minutes after their queues were emptied.");
    }

    /** A run that began before the dispatcher is back, or with a breaker open, would measure that. */
    private void requireSending() {
        var probe = platform.expect(1);
        RelayGateway.send(api, probe.number(0));
        if (!Waiting.until(PROBE_LIMIT, probe::isComplete)) {
            throw new UserError("The dispatcher did not send again after its connection to RabbitMQ was closed.");
        }
    }

    private long stored() {
        return database.events() + database.rows().estimatedDocumentCount();
    }

    /** Version 0.1.0 does not say, and there a purge drops what the lists lack. */
    private boolean listsAreCurrent() {
        return api.get("/v1/status").path("listsBehindSeconds").asDouble(0) < 1;
    }
}
