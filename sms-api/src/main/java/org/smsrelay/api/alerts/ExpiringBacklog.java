package org.smsrelay.api.alerts;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.smsrelay.common.broker.Lane;
import org.smsrelay.common.index.DueMessages;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.springframework.stereotype.Component;

/** Messages that are overdue, that no channel has taken, and that will soon be too late to send. */
@Component
final class ExpiringBacklog implements IndexDetector {
    private static final Duration OVERDUE = Duration.ofMinutes(2);
    private static final Duration SOON = Duration.ofHours(1);

    private final DueMessages due;

    ExpiringBacklog(DueMessages due) {
        this.due = due;
    }

    @Override
    public String name() {
        return "expiring";
    }

    @Override
    public List<AlertFinding> look(Instant now) {
        // Marketing is held on purpose, and is nothing to wake anyone for.
        long count = due.groups().stream()
                .filter(group -> !group.lane().equals(Lane.RECEIPTS) && group.hold() != WaitingFor.MARKETING_HOURS)
                .mapToLong(group -> due.countExpiring(group, SmsTarget.SENDER, now.minus(OVERDUE), now, now.plus(SOON)))
                .sum();
        return count == 0 ? List.of() : List.of(AlertFinding.of("", Trouble.of("expiring", count)));
    }
}
