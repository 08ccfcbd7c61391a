package org.smsrelay.dispatcher.send;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Bounds the recipients whose call is unanswered, as TCP bounds bytes, since each of them is unknown if the platform hangs.
 * The bound is a small floor plus the recipients that were answered just now: it grows while answers come, and falls back
 * to the floor when they stop or one is unclear. Not thread-safe.
 */
final class SendWindow {

    /** Answers have stopped when none has come for this long, and for three response times. */
    private static final long SHORTEST_SILENCE = TimeUnit.MILLISECONDS.toNanos(200);

    /** An unclear call keeps its place this long, so that a breaker opens before others take it. */
    private static final long DOUBT = TimeUnit.SECONDS.toNanos(2);

    /** A breaker needs this many failed calls, so a full window has at least as many. */
    private static final int FEWEST_CALLS = 5;

    private final int floor;
    private final long shortestMemory;
    private final LongSupplier nanos;
    private final Deque<Ended> answers = new ArrayDeque<>();
    private final Deque<Ended> doubts = new ArrayDeque<>();
    private int answered;
    private int unanswered;
    private long latency;
    private long awaitedSince;

    private record Ended(long at, int recipients) {}

    /** @param shortestMemory for how long an answer widens it at least */
    SendWindow(int floor, Duration shortestMemory, LongSupplier nanos) {
        this.floor = floor;
        this.shortestMemory = shortestMemory.toNanos();
        this.nanos = nanos;
    }

    /** The most recipients that one call should carry. */
    int mostTogether() {
        return Math.max(1, limit() / FEWEST_CALLS);
    }

    boolean hasRoomFor(int recipients) {
        int limit = limit();
        return unanswered + recipients <= limit;
    }

    /** A slow platform's answers are remembered for longer, or its window could never grow. */
    long memoryNanos() {
        return Math.max(shortestMemory, 2 * latency);
    }

    void begin(int recipients) {
        if (unanswered == 0) {
            awaitedSince = nanos.getAsLong();
        }
        unanswered += recipients;
    }

    /** For a call that was not made after all. */
    void abandon(int recipients) {
        unanswered -= recipients;
    }

    void answered(int recipients, long beganAt) {
        long now = nanos.getAsLong();
        latency = latency == 0 ? now - beganAt : (7 * latency + now - beganAt) / 8;
        awaitedSince = now;
        unanswered -= recipients;
        answered += recipients;
        answers.add(new Ended(now, recipients));
    }

    void unclear(int recipients) {
        doubts.add(new Ended(nanos.getAsLong(), recipients));
        answers.clear();
        answered = 0;
    }

    private int limit() {
        long now = nanos.getAsLong();
        while (!answers.isEmpty() && now - answers.element().at() > memoryNanos()) {
            answered -= answers.remove().recipients();
        }
        while (!doubts.isEmpty() && now - doubts.element().at() > DOUBT) {
            unanswered -= doubts.remove().recipients();
        }
        boolean silent = unanswered > 0 && now - awaitedSince > Math.max(SHORTEST_SILENCE, 3 * latency);
        return silent ? floor : floor + answered;
    }
}
