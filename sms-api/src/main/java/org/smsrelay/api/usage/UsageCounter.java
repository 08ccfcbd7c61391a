package org.smsrelay.api.usage;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.index.IndexSlices;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.months.ClosedMonths;
import org.smsrelay.common.work.Retry;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Counts the slices of the index that have changed. An archived month keeps its last count. */
@Component
public final class UsageCounter {
    /** A change is noted before it is written, so a slice is counted until this long after the note. */
    private static final Duration USUAL_WRITE = Duration.ofSeconds(5);

    /** And once more after this, by when any write has been made or given up. */
    private static final Duration SLOWEST_WRITE = Duration.ofMinutes(2);

    private static final Duration STEP = Duration.ofMillis(300);

    /** In the background the counting gets a twentieth of one core, which keeps it out of the way of sending. */
    private static final int REST_FACTOR = 20;

    private static final int LONGEST_YIELD_SECONDS = 20;

    /** The largest slice that a reader waits for. */
    private static final int SMALL = 3999;

    private final UsageLedger ledger;
    private final SliceReader reader;
    private final ClosedMonths closed;
    private final Clock clock;
    private final Dispatchers dispatchers;

    UsageCounter(UsageLedger ledger, SliceReader reader, ClosedMonths closed, Clock clock, Dispatchers dispatchers) {
        this.dispatchers = dispatchers;
        this.ledger = ledger;
        this.reader = reader;
        this.closed = closed;
        this.clock = clock;
    }

    /** Keeps work to its share of the time. */
    private final class Pace {
        private long since = System.nanoTime();

        void rest() {
            // A step that took seconds met an outage.
            Retry.sleep(Duration.ofNanos(REST_FACTOR * Math.min(System.nanoTime() - since, 1_000_000_000)));
            // While the lists are behind, MongoDB has no time to spare and the sums would be out of date anyway.
            for (int waited = 0; waited < LONGEST_YIELD_SECONDS && isIndexBehind(); waited++) {
                Retry.sleep(Duration.ofSeconds(1));
            }
            since = System.nanoTime();
        }
    }

    @Scheduled(fixedDelay = 1000)
    void countInBackground() {
        Instant now = clock.instant();
        Predicate<UsageLedger.Slice> settled =
                slice -> now.isAfter(slice.changedAt().plus(SLOWEST_WRITE));
        List<UsageLedger.Slice> due = openSlices(now).stream()
                .filter(settled.or(slice -> isBehind(slice, USUAL_WRITE)))
                .toList();
        var pace = new Pace();
        count(due, now.plus(STEP), Long.MAX_VALUE, pace::rest).stream()
                .filter(settled)
                .forEach(ledger::close);
        pace.rest();
    }

    /** For a reader: counts what can be counted in a moment, and says whether the sums now hold every change. */
    public boolean catchUp() {
        Instant now = clock.instant();
        List<UsageLedger.Slice> open = openSlices(now);
        List<UsageLedger.Slice> counted = count(
                open.stream()
                        .filter(slice ->
                                isBehind(slice, USUAL_WRITE) && requireNonNullElse(slice.messages(), 0L) <= SMALL)
                        .toList(),
                now.plus(STEP),
                SMALL,
                () -> {});
        return open.size() < UsageLedger.MOST_OPEN
                && !isIndexBehind()
                && open.stream().allMatch(slice -> counted.contains(slice) || !isBehind(slice, Duration.ZERO));
    }

    /** For a month that is about to be archived. False if the deadline came first. */
    public boolean finish(Instant start, Instant end, Instant deadline) {
        while (clock.instant().isBefore(deadline)) {
            List<UsageLedger.Slice> left = ledger.open(end).stream()
                    .filter(slice -> !slice.start().isBefore(start))
                    .toList();
            if (left.isEmpty()) {
                return true;
            }
            count(left, deadline, Long.MAX_VALUE, () -> {}).forEach(ledger::close);
        }
        return false;
    }

    /** The stalest for their age first: late receipts keep old slices changing a little, for days. */
    private List<UsageLedger.Slice> openSlices(Instant now) {
        return ledger.open(now.plus(Duration.ofDays(1))).stream()
                .filter(slice -> !isArchived(slice))
                .sorted(Comparator.comparingDouble((UsageLedger.Slice slice) ->
                                (double) Duration.between(requireNonNullElse(slice.countedAt(), Instant.EPOCH), now)
                                                .toMillis()
                                        / Duration.between(slice.start(), now)
                                                .abs()
                                                .plus(IndexSlices.LENGTH)
                                                .toMillis())
                        .reversed())
                .toList();
    }

    /** Begins none but the first after the deadline, and passes over those of more than {@code most} messages. Gives the ones that it counted. */
    private List<UsageLedger.Slice> count(
            List<UsageLedger.Slice> slices, Instant deadline, long most, Runnable betweenPages) {
        var counts = new ArrayList<UsageLedger.Count>();
        for (UsageLedger.Slice slice : slices) {
            Instant began = clock.instant();
            reader.read(slice.start(), most, betweenPages)
                    // An archive may have taken its rows away meanwhile.
                    .filter(whole -> !isArchived(slice))
                    .ifPresent(whole -> counts.add(new UsageLedger.Count(slice, whole, began)));
            if (clock.instant().isAfter(deadline)) {
                break;
            }
        }
        ledger.store(counts);
        return counts.stream().map(UsageLedger.Count::slice).toList();
    }

    private boolean isIndexBehind() {
        return dispatchers.indexLag().toSeconds() > 1;
    }

    private boolean isArchived(UsageLedger.Slice slice) {
        return closed.hold(MessageIds.lowestAt(slice.start()));
    }

    private static boolean isBehind(UsageLedger.Slice slice, Duration margin) {
        return slice.countedAt() == null
                || slice.countedAt().isBefore(slice.changedAt().plus(margin));
    }
}
