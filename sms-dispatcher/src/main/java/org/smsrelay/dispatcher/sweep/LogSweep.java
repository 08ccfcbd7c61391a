package org.smsrelay.dispatcher.sweep;

import java.time.Duration;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.index.DueMessages;
import org.smsrelay.common.index.Indexer;
import org.smsrelay.common.log.LogReader;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.dispatcher.health.Heartbeat;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Checks each event once, a little after it was stored. If the index lacks it, its writer did not finish. */
@Component
final class LogSweep {
    /** How long a writer has, on top of what the dispatchers say that they are behind. */
    private static final Duration GRACE = Duration.ofSeconds(8);

    /** A message can be scheduled a year ahead, and stay valid for a month. */
    private static final int MONTHS_IN_USE = 15;

    private final Heartbeat heartbeat;
    private final Dispatchers dispatchers;
    private final MessageLog log;
    private final LogReader reader;
    private final DueMessages due;
    private final Indexer indexer;
    private final Repairs repairs;

    LogSweep(
            Heartbeat heartbeat,
            Dispatchers dispatchers,
            MessageLog log,
            LogReader reader,
            DueMessages due,
            Indexer indexer,
            Repairs repairs) {
        this.indexer = indexer;
        this.heartbeat = heartbeat;
        this.dispatchers = dispatchers;
        this.log = log;
        this.reader = reader;
        this.due = due;
        this.repairs = repairs;
    }

    @Scheduled(fixedDelay = 3000)
    void sweep() {
        if (heartbeat.isLeader()) {
            reader.read(
                    log.months().reversed().stream().limit(MONTHS_IN_USE).toList(),
                    reader.serverTime().minus(dispatchers.indexLag()).minus(GRACE),
                    events -> repairs.recover(due.firstMissing(indexer.notIndexedHere(events))));
        }
    }
}
