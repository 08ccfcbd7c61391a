package org.smsrelay.dispatcher.send;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.broker.Flow;
import org.smsrelay.common.message.Priority;

/**
 * Gives out one platform's turns to call: by priority, then fairly among flows, and within its workers, its rate and its
 * windows. Each platform has its own, so a slow one holds up no other.
 */
final class PlatformScheduler {
    private static final int ORDINARY_WINDOW = 24;
    private static final int URGENT_WINDOW = 8;
    private static final Duration TURN_MEMORY = Duration.ofMillis(900);
    private static final Duration CALL_MEMORY = Duration.ofMillis(100);
    private static final Duration WAIT_TO_CALL = Duration.ofSeconds(1);
    private static final Duration RECONSIDER = Duration.ofMillis(500);

    /** With more of a flow waiting, each looks for another way less often, so that the flow costs no more than this many. */
    private static final int SHORT_QUEUE = 200;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition asked = lock.newCondition();
    private final Condition callEnded = lock.newCondition();
    private final Map<Priority, FairQueue<Asking>> queues = new EnumMap<>(Priority.class);
    private final int workers;
    private final RateLimiter rate;
    private final Windows ordinaryWindows;
    private final Windows urgentWindows;
    private final LongSupplier nanos;
    private int calls;
    private boolean closed;

    /**
     * A slow MongoDB stores many turns' claims at once, and their calls would all meet a platform that has failed meanwhile.
     *
     * @param turns bounds what is claimed, which is unknown if the dispatcher dies
     * @param calls bounds what is with the platform, by the platform's own pace
     */
    private record Windows(SendWindow turns, SendWindow calls) {
        Windows(int floor, int ownWindow, LongSupplier nanos) {
            this(
                    new SendWindow(floor, TURN_MEMORY, nanos),
                    new SendWindow(Math.max(floor, ownWindow), CALL_MEMORY, nanos));
        }
    }

    enum Ending {
        ANSWERED,
        THROTTLED,
        UNCLEAR,
        NOT_CALLED
    }

    /** A request for a turn. Each is an object of its own, though two may ask for the same. */
    static final class Asking {
        final CompletableFuture<Turn> turn = new CompletableFuture<>();
        private final Priority priority;
        private final Flow flow;
        private final int recipients;

        private Asking(Priority priority, Flow flow, int recipients) {
            this.priority = priority;
            this.flow = flow;
            this.recipients = recipients;
        }
    }

    /** @param ownWindow how many calls the platform itself lets go unanswered, if it has such a bound; else 0 */
    PlatformScheduler(int workers, int ownWindow, DoubleSupplier perSecond, LongSupplier nanos) {
        this.workers = workers;
        this.nanos = nanos;
        this.rate = new RateLimiter(perSecond, nanos);
        this.ordinaryWindows = new Windows(ORDINARY_WINDOW, ownWindow, nanos);
        this.urgentWindows = new Windows(URGENT_WINDOW, 0, nanos);
        Stream.of(Priority.values()).forEach(priority -> queues.put(priority, new FairQueue<>()));
    }

    /**
     * Waits for a turn for one call, to at most so many recipients. Empty once {@code stillWanted} says no. Ends in
     * {@link CancellationException} when the dispatcher stops.
     */
    Optional<Turn> await(Priority priority, Flow flow, int recipients, BooleanSupplier stillWanted) {
        Asking asking = ask(priority, flow, recipients);
        try {
            while (stillWanted.getAsBoolean()) {
                try {
                    long millis = RECONSIDER.toMillis() * (1 + waiting(priority, flow) / SHORT_QUEUE);
                    return Optional.of(asking.turn.get(millis, TimeUnit.MILLISECONDS));
                } catch (TimeoutException notYet) {
                    // Meanwhile a breaker or a switch may have sent the messages another way.
                }
            }
        } catch (InterruptedException | ExecutionException e) {
            withdraw(asking);
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        }
        withdraw(asking);
        return Optional.empty();
    }

    Asking ask(Priority priority, Flow flow, int recipients) {
        var asking = new Asking(priority, flow, recipients);
        change(() -> queueOf(priority).add(flow, asking));
        return asking;
    }

    int waiting(Priority priority, Flow flow) {
        lock.lock();
        try {
            return queueOf(priority).size(flow);
        } finally {
            lock.unlock();
        }
    }

    /** Gives out the turns that have come with time alone. */
    void tick() {
        change(() -> {});
    }

    /** Returns when someone is waiting for a turn, and so when time has to be kept. */
    void awaitWaiters() throws InterruptedException {
        lock.lock();
        try {
            while (queues.values().stream().allMatch(queue -> queue.peek().isEmpty())) {
                asked.await();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Whoever still waits has claimed nothing, and its delivery can simply go back to its queue. */
    void close() {
        change(() -> closed = true);
    }

    private void withdraw(Asking asking) {
        change(() -> {
            if (asking.turn.cancel(false) && queueOf(asking.priority).size(asking.flow) > 0) {
                queueOf(asking.priority).remove(asking.flow, asking, 0);
            } else if (asking.turn.state() == Future.State.SUCCESS) {
                asking.turn.resultNow().end(Ending.NOT_CALLED);
            }
        });
    }

    private void change(Runnable action) {
        lock.lock();
        try {
            action.run();
            if (!giveTurns()) {
                asked.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Says whether nobody is left waiting. */
    private boolean giveTurns() {
        for (FairQueue<Asking> queue : queues.values()) {
            for (Optional<Asking> next = queue.peek(); next.isPresent(); next = queue.peek()) {
                Asking asking = next.get();
                if (closed) {
                    queue.remove(asking.flow, asking, 0);
                    asking.turn.cancel(false);
                    continue;
                }
                Optional<Turn> turn = tryTurn(asking);
                if (turn.isEmpty()) {
                    return false;
                }
                queue.remove(asking.flow, asking, turn.get().recipients);
                asking.turn.complete(turn.get());
            }
        }
        return true;
    }

    /** A quarter of the workers is kept for urgent messages, so that a code does not wait for a campaign's slow calls. */
    private Optional<Turn> tryTurn(Asking asking) {
        boolean urgent = asking.priority == Priority.HIGH;
        Windows windows = urgent ? urgentWindows : ordinaryWindows;
        SendWindow window = windows.turns();
        int recipients = Math.min(asking.recipients, Math.min(window.mostTogether(), rate.mostTogether()));
        if (calls >= (urgent ? workers : workers - workers / 4) || !window.hasRoomFor(recipients)) {
            return Optional.empty();
        }
        return rate.tryTake(urgent, recipients).map(permit -> {
            calls++;
            window.begin(recipients);
            return new Turn(recipients, permit, windows);
        });
    }

    private FairQueue<Asking> queueOf(Priority priority) {
        return requireNonNull(queues.get(priority));
    }

    /** Permission for one call. It has to be ended; ending it again changes nothing. */
    final class Turn {
        private final int recipients;
        private final RateLimiter.Permit permit;
        private final Windows windows;
        private final long beganAt = nanos.getAsLong();
        private @Nullable Long calledAt;
        private boolean ended;

        private Turn(int recipients, RateLimiter.Permit permit, Windows windows) {
            this.recipients = recipients;
            this.permit = permit;
            this.windows = windows;
        }

        int recipients() {
            return recipients;
        }

        /** Waits until the platform has room for the call. False if its answers have stopped, and the call must not be made. */
        boolean awaitCall() {
            lock.lock();
            try {
                long left = WAIT_TO_CALL.toNanos() + windows.calls().memoryNanos();
                while (!tryCall()) {
                    if (left <= 0) {
                        return false;
                    }
                    left = callEnded.awaitNanos(left);
                }
                return true;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            } finally {
                lock.unlock();
            }
        }

        /** Counts the call as begun, if there is any room now. Its size was fixed by its claim, and may exceed that. */
        boolean tryCall() {
            lock.lock();
            try {
                if (!windows.calls().hasRoomFor(1)) {
                    return false;
                }
                windows.calls().begin(recipients);
                calledAt = nanos.getAsLong();
                permit.spend();
                return true;
            } finally {
                lock.unlock();
            }
        }

        void end(Ending ending) {
            change(() -> {
                if (ended) {
                    return;
                }
                ended = true;
                calls--;
                permit.release();
                leave(windows.turns(), beganAt, ending);
                if (calledAt != null) {
                    leave(windows.calls(), calledAt, ending);
                    callEnded.signalAll();
                }
                if (ending == Ending.THROTTLED) {
                    rate.throttled();
                }
            });
        }

        private void leave(SendWindow window, long since, Ending ending) {
            switch (ending) {
                case ANSWERED, THROTTLED -> window.answered(recipients, since);
                case UNCLEAR -> window.unclear(recipients);
                case NOT_CALLED -> window.abandon(recipients);
            }
        }
    }
}
