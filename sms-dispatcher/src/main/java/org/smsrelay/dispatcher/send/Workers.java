package org.smsrelay.dispatcher.send;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.smsrelay.common.message.Priority;

/**
 * A set number of threads that serve the most urgent work first. A quarter of them is kept for {@code high}, so that a
 * code does not wait for a campaign's slow calls to end.
 */
final class Workers {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition workArrived = lock.newCondition();
    private final Map<Priority, Deque<Runnable>> waiting = new EnumMap<>(Priority.class);
    private int roomForOthers;

    private record Work(Priority priority, Runnable task) {}

    Workers(int count) {
        this.roomForOthers = count - count / 4;
        for (int i = 0; i < count; i++) {
            // The vendors' SDKs block inside synchronized code, which would pin a virtual thread.
            Thread.ofPlatform().daemon().name("worker-" + i).start(this::serve);
        }
    }

    Executor at(Priority priority) {
        return task -> locked(() -> {
            waiting.computeIfAbsent(priority, unused -> new ArrayDeque<>()).add(task);
            workArrived.signal();
        });
    }

    private void serve() {
        while (true) {
            Work work = take();
            try {
                work.task().run();
            } finally {
                if (work.priority() != Priority.HIGH) {
                    locked(() -> {
                        roomForOthers++;
                        workArrived.signal();
                    });
                }
            }
        }
    }

    private Work take() {
        lock.lock();
        try {
            while (true) {
                for (var queue : waiting.entrySet()) {
                    boolean urgent = queue.getKey() == Priority.HIGH;
                    if (!queue.getValue().isEmpty() && (urgent || roomForOthers > 0)) {
                        roomForOthers -= urgent ? 0 : 1;
                        return new Work(queue.getKey(), queue.getValue().remove());
                    }
                }
                workArrived.awaitUninterruptibly();
            }
        } finally {
            lock.unlock();
        }
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
