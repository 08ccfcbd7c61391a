package org.smsrelay.api.alerts;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.message.Mode;
import org.smsrelay.common.work.Retry;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.stereotype.Component;

/** Runs each detector and each target on a schedule of its own, so that one that is stuck holds up no other. */
@Component
final class AlertMonitor implements SchedulingConfigurer {

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);
    private static final int REST_IN_LOOKS = 50;
    private static final Duration BEHIND = Duration.ofSeconds(5);
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);
    private static final Duration BETWEEN_DELIVERIES = Duration.ofSeconds(1);

    private final List<Detector> detectors;
    private final Targets targets;
    private final Incidents incidents;
    private final Outbox outbox;
    private final Duration settle;
    private final Dispatchers dispatchers;
    private final Mode mode;
    private final Clock clock;

    AlertMonitor(
            List<Detector> detectors,
            Targets targets,
            Incidents incidents,
            Outbox outbox,
            AlertSettings settings,
            Dispatchers dispatchers,
            Mode mode,
            Clock clock) {
        this.detectors = detectors;
        this.targets = targets;
        this.incidents = incidents;
        this.outbox = outbox;
        this.settle = settings.settle();
        this.dispatchers = dispatchers;
        this.mode = mode;
        this.clock = clock;
    }

    @Override
    public void configureTasks(ScheduledTaskRegistrar tasks) {
        detectors.forEach(detector -> tasks.addFixedDelayTask(() -> lookAndRest(detector), BETWEEN_LOOKS));
        targets.byName()
                .forEach((name, target) ->
                        tasks.addFixedDelayTask(() -> outbox.deliverNext(name, target), BETWEEN_DELIVERIES));
    }

    /** Counting a large backlog is costly, and would slow down the very MongoDB that has to work it off. */
    private void lookAndRest(Detector detector) {
        if (detector instanceof IndexDetector && dispatchers.indexLag().compareTo(BEHIND) > 0) {
            return;
        }
        Instant now = clock.instant();
        long start = System.nanoTime();
        List<AlertFinding> found = detector.look(now);
        long took = System.nanoTime() - start;
        updateIncidents(detector, found, now);
        Retry.sleep(Duration.ofNanos(Math.min(LONGEST_REST.toNanos(), REST_IN_LOOKS * took)));
    }

    private void updateIncidents(Detector detector, List<AlertFinding> found, Instant now) {
        if (found.isEmpty() && !incidents.seenLately(detector)) {
            return;
        }
        var findings = new HashMap<String, AlertFinding>();
        found.forEach(finding -> findings.put(Incident.idOf(detector.name(), finding), finding));
        for (Incident stored : incidents.of(detector)) {
            AlertFinding finding = findings.remove(stored.id());
            Incident told = tell(stored);
            Incident next = finding == null ? told.notSeen(detector.settle(settle), now) : told.seen(finding, now);
            if (!next.equals(stored)) {
                incidents.update(next);
            }
        }
        findings.values().forEach(finding -> incidents.add(Incident.first(detector.name(), finding, now)));
    }

    /** Only a notice that is already stored is queued, so rivals and repeats after a crash queue the very same one. */
    private Incident tell(Incident stored) {
        List<String> names = List.copyOf(targets.byName().keySet());
        if (!stored.owes(names)) {
            return stored;
        }
        names.forEach(name -> outbox.add(name, stored.alert(mode)));
        return stored.queuedFor(names);
    }
}
