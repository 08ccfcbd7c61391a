package org.smsrelay.api.alerts;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.smsrelay.common.broker.QueueDepths;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.work.Unavailable;
import org.springframework.stereotype.Component;

@Component
final class BrokerAway implements Detector {

    private static final Duration TIME_TO_RESTART = Duration.ofMinutes(1);

    private final QueueDepths depths;

    BrokerAway(QueueDepths depths) {
        this.depths = depths;
    }

    @Override
    public String name() {
        return "broker";
    }

    @Override
    public List<AlertFinding> look(Instant now) {
        try {
            depths.of(List.of(Topology.INBOX));
            return List.of();
        } catch (Unavailable away) {
            return List.of(AlertFinding.of("", Trouble.of("broker_away")).after(TIME_TO_RESTART));
        }
    }
}
