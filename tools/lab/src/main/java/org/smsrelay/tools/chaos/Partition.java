package org.smsrelay.tools.chaos;

import java.time.Duration;
import java.util.function.Consumer;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Waiting;

/** Cuts off the node that holds MongoDB's primary, and with it one of RabbitMQ's nodes. */
record Partition(DrillSystem system, Consumer<String> progress) {

    private static final Duration LIMIT = Duration.ofMinutes(3);

    /** Lasts until the others have elected a primary, which shows that the cut is real, and at least its length. */
    void inject(ScheduledFault fault) throws InterruptedException {
        var database = system.database();
        int node = database.primary();
        long start = System.nanoTime();
        var heal = system.network().isolate(node, fault.kind() == FaultKind.NODE_UNREACHABLE);
        if (!Waiting.until(
                LIMIT, () -> database.members().filter(other -> other != node).anyMatch(database::isPrimary))) {
            throw new UserError("MongoDB elected no other primary while node %d was cut off.".formatted(node));
        }
        progress.accept("(the others have replaced node %d as MongoDB's primary)".formatted(node));
        Thread.sleep(fault.length().minusNanos(System.nanoTime() - start));
        heal.run();
        progress.accept("(the network is whole again)");
        // The next fault may take another node, and the cluster bears the loss of only one.
        if (!Waiting.until(LIMIT, () -> system.broker().isServing(node))) {
            throw new UserError("RabbitMQ's node %d did not come back after the partition.".formatted(node));
        }
    }
}
