package org.smsrelay.dispatcher.send;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.smsrelay.common.message.Priority;

/**
 * The set number of platform calls that may be under way, given to the most urgent first. A quarter is kept for
 * {@code high}, so that a code does not wait for a campaign's slow calls to end.
 */
final class Workers {
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<Priority, Deque<CompletableFuture<Boolean>>> waiting = new EnumMap<>(Priority.class);
    private int room;
    private int roomForOthers;
    private boolean closed;

    interface Worker extends AutoCloseable {
        @Override
        void close();
    }

    Workers(int count) {
        this.room = count;
        this.roomForOthers = count - count / 4;
    }

    /** Waits for a worker. Ends in {@link CancellationException} once the dispatcher is stopping. */
    Worker take(Priority priority) {
        if (!ask(priority).join()) {
            throw new CancellationException("Stopping");
        }
        return () -> change(() -> {
            room++;
            roomForOthers += priority == Priority.HIGH ? 0 : 1;
        });
    }

    CompletableFuture<Boolean> ask(Priority priority) {
        var turn = new CompletableFuture<Boolean>();
        change(() ->
                waiting.computeIfAbsent(priority, unused -> new ArrayDeque<>()).add(turn));
        return turn;
    }

    void close() {
        change(() -> closed = true);
    }

    private void change(Runnable action) {
        lock.lock();
        try {
            action.run();
            waiting.forEach((priority, line) -> {
                boolean urgent = priority == Priority.HIGH;
                while (!line.isEmpty() && (closed || (room > 0 && (urgent || roomForOthers > 0)))) {
                    room--;
                    roomForOthers -= urgent ? 0 : 1;
                    line.remove().complete(!closed);
                }
            });
        } finally {
            lock.unlock();
        }
    }
}
