package org.smsrelay.tools.chaos;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The faults of one drill. The same seed gives the same schedule, though never quite the same run. */
record FaultSchedule(List<ScheduledFault> faults, Duration span) {
    static final Duration OUTAGE = Duration.ofMinutes(2);

    private static final Duration PLATFORM_OUTAGE = Duration.ofMinutes(1);
    private static final Duration RECOVERY = Duration.ofSeconds(20);
    private static final Duration GAP = Duration.ofSeconds(3);
    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration LONGEST = Duration.ofSeconds(10);

    /** Longer than a claim's deadline, a lease and two heartbeats, so that the others give the frozen one up. */
    private static final Duration LONG_FREEZE = Duration.ofSeconds(40);

    /** Long enough for both servers to elect new leaders, and too short for Erlang to give a node up. */
    private static final Duration SHORT_PARTITION = Duration.ofSeconds(20);

    /** Erlang gives a node up after at most 75 s. */
    private static final Duration LONG_PARTITION = Duration.ofSeconds(90);

    /**
     * Every kind comes once before any comes again. The purge, the platforms' outage, the partitions and the losses come
     * on top of {@code count}.
     *
     * @param traffic the least time that the traffic takes; the faults are spaced out to meet all of it
     */
    static FaultSchedule draw(long seed, int count, Duration traffic, boolean cluster) {
        var random = new Random(seed);
        boolean outage = count > FaultKind.RECURRING.size();
        var kinds = IntStream.range(0, outage ? count - 1 : count)
                .mapToObj(i -> FaultKind.RECURRING.get(i % FaultKind.RECURRING.size()))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(kinds, random);
        if (outage) {
            kinds.add(kinds.size() / 3, FaultKind.DATABASE_OUTAGE);
            kinds.add(kinds.size() / 2, FaultKind.DELAY_QUEUES_PURGED);
            kinds.add(kinds.size() * 3 / 4, FaultKind.PLATFORM_OUTAGE);
            // Last, because it pauses the traffic, which the other faults need.
            kinds.add(FaultKind.BROKER_DATA_LOST);
        }
        if (cluster) {
            kinds.add(kinds.size() / 5, FaultKind.NODE_PARTITIONED);
            kinds.add(kinds.size() / 2, FaultKind.NODE_UNREACHABLE);
            kinds.add(kinds.size() * 2 / 3, FaultKind.NODE_PARTITIONED);
            kinds.addAll(List.of(FaultKind.BROKER_NODE_LOST, FaultKind.DATABASE_MEMBER_LOST));
        }
        var faults = new ArrayList<ScheduledFault>();
        var at = Duration.ZERO;

        var spread =
                traffic.minus(outage ? OUTAGE.plus(RECOVERY) : Duration.ZERO).dividedBy(Math.max(1, kinds.size()));
        long gapMillis = Math.max(GAP.toMillis(), spread.toMillis());
        for (var kind : kinds) {
            int round = Collections.frequency(kinds.subList(0, faults.size()), kind);
            at = at.plusMillis(random.nextLong(gapMillis / 2, gapMillis * 3 / 2));
            var length = switch (kind) {
                case DATABASE_OUTAGE -> OUTAGE;
                case PLATFORM_OUTAGE -> PLATFORM_OUTAGE;
                case NODE_PARTITIONED -> round == 0 ? SHORT_PARTITION : LONG_PARTITION;
                case NODE_UNREACHABLE -> LONG_PARTITION;
                case DELAY_QUEUES_PURGED, BROKER_DATA_LOST, BROKER_NODE_LOST, DATABASE_MEMBER_LOST -> Duration.ZERO;
                case DISPATCHER_FROZEN, BRIDGE_FROZEN, PHONE_OFFLINE -> round % 2 == 1 ? LONG_FREEZE : brief(random);
                default -> brief(random);
            };
            faults.add(new ScheduledFault(kind, at, length, round));
            // Nothing is sent while MongoDB is away, so other faults would be wasted on that time.
            at = kind == FaultKind.DATABASE_OUTAGE ? at.plus(OUTAGE).plus(RECOVERY) : at;
        }
        var tail = outage ? RECOVERY : GAP;
        return new FaultSchedule(List.copyOf(faults), at.plus(cluster ? LONG_FREEZE : tail));
    }

    /** Whether it has every kind of fault. Only such a drill begins with a rolling restart. */
    boolean isFull() {
        return faults.stream().anyMatch(fault -> fault.kind() == FaultKind.DATABASE_OUTAGE);
    }

    private static Duration brief(Random random) {
        return Duration.ofMillis(random.nextLong(SHORTEST.toMillis(), LONGEST.toMillis()));
    }
}
