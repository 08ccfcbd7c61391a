package org.smsrelay.phone.engine;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** The minimum gap and the hourly budget, both counted in parts. Not thread-safe. */
final class Pacer {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private record Spent(long at, int parts, boolean otp) {}

    private final Settings settings;
    private final MonotonicClock clock;
    private final Deque<Spent> lastHour = new ArrayDeque<>();
    private int allParts;
    private int ordinaryParts;
    private long gapEnds;

    /** The monotonic clock starts afresh at a reboot, so earlier runs are carried over by their wall-clock age. */
    Pacer(Settings settings, MonotonicClock clock, Journal journal, Clock wallClock) {
        this.settings = settings;
        this.clock = clock;
        this.gapEnds = clock.millis();
        long now = wallClock.millis();
        for (var entry : journal.since(now - HOUR)) {
            long age = Math.max(0, now - entry.epochMillis());
            add(new Spent(clock.millis() - age, entry.parts(), entry.otp()));
        }
    }

    void spend(int parts, boolean otp) {
        add(new Spent(clock.millis(), parts, otp));
    }

    long millisOfGapLeft() {
        return Math.max(0, gapEnds - clock.millis());
    }

    /** The parts that codes, or other messages, may use now. */
    int partsLeft(boolean otp) {
        while (!lastHour.isEmpty() && clock.millis() - lastHour.getFirst().at() >= HOUR) {
            var old = lastHour.removeFirst();
            allParts -= old.parts();
            ordinaryParts -= old.otp() ? 0 : old.parts();
        }
        int budget = settings.partsPerHour();
        int left = budget - allParts;
        return Math.max(0, otp ? left : Math.min(left, budget - budget / 3 - ordinaryParts));
    }

    private void add(Spent spent) {
        lastHour.addLast(spent);
        allParts += spent.parts();
        ordinaryParts += spent.otp() ? 0 : spent.parts();
        gapEnds = Math.max(
                gapEnds, spent.at() + spent.parts() * settings.gapPerPart().toMillis());
    }
}
