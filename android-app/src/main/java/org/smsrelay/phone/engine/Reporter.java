package org.smsrelay.phone.engine;

import java.io.IOException;
import java.util.ArrayList;

/** Tells the bridge the journaled results that it has not confirmed yet. One thread drives it. */
final class Reporter {
    private final Bridge bridge;
    private final Ledger ledger;

    Reporter(Bridge bridge, Ledger ledger) {
        this.bridge = bridge;
        this.ledger = ledger;
    }

    /** Makes at most one report, and returns the milliseconds until there may be more to do. */
    long step() throws IOException {
        var entries = ledger.unreported();
        if (entries.isEmpty()) {
            return Loop.IDLE;
        }
        var results = new ArrayList<Result>();
        for (var entry : entries) {
            results.addAll(
                    entry.results().subList(entry.reported(), entry.results().size()));
        }
        bridge.report(results);
        ledger.reported(entries);
        return 0;
    }
}
