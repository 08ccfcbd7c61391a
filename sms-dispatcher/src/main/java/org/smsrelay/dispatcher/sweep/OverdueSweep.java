package org.smsrelay.dispatcher.sweep;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.broker.Lane;
import org.smsrelay.common.broker.QueueDepths;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.index.Due;
import org.smsrelay.common.index.DueMessages;
import org.smsrelay.common.index.LostJobs;
import org.smsrelay.common.index.MessageSummary;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.schema.Migrations;
import org.smsrelay.dispatcher.health.Heartbeat;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Replaces the jobs of messages to which nothing has happened in time, as after a purge or the loss of the broker. */
@Component
final class OverdueSweep {
    private static final Logger LOG = LoggerFactory.getLogger(OverdueSweep.class);
    private static final int PAGE = 1000;

    /** A job that is only slow has this long to show, counted from when its lane had no backlog any more. */
    private static final Duration SETTLING = Duration.ofSeconds(10);

    /** A lane has a backlog while a dispatcher has been holding one of its jobs for this long. */
    private static final Duration LONG_HELD = Duration.ofSeconds(5);

    private final Heartbeat heartbeat;
    private final Dispatchers dispatchers;
    private final QueueDepths depths;
    private final DueMessages due;
    private final Repairs repairs;
    private final LostJobs lostJobs;
    private final Migrations migrations;
    private final Clock clock;
    private Map<Due.Group, Instant> suspectSince = Map.of();
    private boolean upgraded;

    OverdueSweep(
            Heartbeat heartbeat,
            Dispatchers dispatchers,
            QueueDepths depths,
            DueMessages due,
            Repairs repairs,
            LostJobs lostJobs,
            Migrations migrations,
            Clock clock) {
        this.heartbeat = heartbeat;
        this.dispatchers = dispatchers;
        this.depths = depths;
        this.due = due;
        this.repairs = repairs;
        this.lostJobs = lostJobs;
        this.migrations = migrations;
        this.clock = clock;
    }

    @Scheduled(fixedDelay = 2000)
    void sweep() {
        // An outage ends this run early, and so begins every wait anew.
        Map<Due.Group, Instant> before = suspectSince;
        suspectSince = Map.of();
        if (!heartbeat.isLeader()) {
            return;
        }
        Instant now = clock.instant();
        if (!upgraded) {
            migrations.run(now);
            upgraded = true;
        }
        Instant indexedUpTo = now.minus(dispatchers.indexLag());
        Map<Due.Group, Instant> suspects = due.groupsDueBy(indexedUpTo).stream()
                .filter(group -> group.hold() == null && !hasBacklog(group.lane(), now) && !hasBacklog(Lane.TIMER, now))
                .collect(Collectors.toMap(group -> group, group -> before.getOrDefault(group, now)));
        suspects.forEach((group, since) -> {
            if (since.plus(SETTLING).isBefore(now)) {
                recoverAll(group, indexedUpTo);
            }
        });
        suspectSince = suspects;
    }

    /** The jobs that this makes are soon a backlog themselves, so it does not look for one between pages. */
    private void recoverAll(Due.Group group, Instant by) {
        List<MessageSummary> page;
        do {
            page = due.dueBy(group, by, PAGE);
            recover(group, page);
        } while (page.size() == PAGE);
    }

    private void recover(Due.Group group, List<MessageSummary> overdue) {
        Map<String, Integer> indexed =
                overdue.stream().collect(Collectors.toMap(MessageSummary::id, MessageSummary::sequence));
        Map<Integer, List<String>> byProgress = repairs
                .recover(overdue.stream().collect(Collectors.toMap(MessageSummary::id, row -> row.sequence() + 1)))
                .stream()
                .collect(Collectors.groupingBy(
                        history -> Integer.signum(history.sequence() - requireNonNull(indexed.get(history.id()))),
                        Collectors.mapping(History::id, Collectors.toList())));
        // The log has less than the index, so someone has deleted from it.
        due.forget(byProgress.getOrDefault(-1, List.of()));
        int lost = byProgress.getOrDefault(0, List.of()).size();
        if (lost > 0 && !group.equals(Due.Group.UPGRADED)) {
            LOG.warn(
                    "{} jobs for {} did not come, and have been made again from the log",
                    lost,
                    group.lane().queue());
            lostJobs.add(lost, clock.instant());
        }
    }

    private boolean hasBacklog(Lane lane, Instant now) {
        return dispatchers.backlogs().stream()
                        .anyMatch(held -> held.lane().equals(lane) && held.isOlderThan(now.minus(LONG_HELD)))
                || depths.anyDeep(lane.queues());
    }
}
