package org.smsrelay.tools.chaos;

import java.time.Duration;
import java.util.function.Consumer;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Waiting;

/**
 * Cuts off the node that holds MongoDB's primary, and with it one of RabbitMQ's nodes. It brings traffic of its own, since
 * other faults may have held it back until the rest was over.
 */
record Partition(DrillSystem system, Traffic traffic, Consumer<String> progress) {

    private static final Duration LIMIT = Duration.ofMinutes(3);
    private static final Duration RESUMING = Duration.ofMinutes(1);
    private static final int MESSAGES_A_SECOND = 4;

    /** The cut lasts its length, and also until the others have elected a primary, which shows that it is real. */
    void inject(ScheduledFault fault) throws InterruptedException {
        int node = system.database().primary();
        try (var tasks = new TaskGroup()) {
            tasks.start(
                    () -> traffic.send(MESSAGES_A_SECOND * (int) fault.length().toSeconds(), fault.length()));
            long takenBefore = taken();
            long start = System.nanoTime();
            var heal = system.network().isolate(node, fault.kind() == FaultKind.NODE_UNREACHABLE);
            awaitOtherPrimary(node);
            Thread.sleep(fault.length().minusNanos(System.nanoTime() - start));
            heal.run();
            progress.accept(
                    "(the network is whole again; the channels took %d meanwhile)".formatted(taken() - takenBefore));
            // The next fault may take another node, and the cluster bears the loss of only one.
            awaitBrokerNode(node);
            tasks.join();
        }
    }

    /** RabbitMQ 3.10's management plug-in can crash as a paused node resumes, and the node then stays stopped. */
    private void awaitBrokerNode(int node) {
        var broker = system.broker();
        if (!Waiting.until(RESUMING, () -> broker.isServing(node))) {
            progress.accept("(RabbitMQ's node %d has not resumed by itself, and is restarted)".formatted(node));
            broker.daemon(node).kill();
            broker.start(node);
        }
    }

    private void awaitOtherPrimary(int node) {
        var database = system.database();
        if (!Waiting.until(
                LIMIT, () -> database.members().filter(other -> other != node).anyMatch(database::isPrimary))) {
            throw new UserError("MongoDB elected no other primary while node %d was cut off.".formatted(node));
        }
        progress.accept("(the others have replaced node %d as MongoDB's primary)".formatted(node));
    }

    private long taken() {
        return system.inbox().totals().values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
