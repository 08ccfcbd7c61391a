package org.smsrelay.common.index;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.smsrelay.common.lifecycle.EventRef;

/** The events that this process has indexed lately, so that the sweep need not ask the index about them. */
final class RecentlyIndexed {
    private static final int CAPACITY = 100_000;

    private final LinkedHashSet<EventRef> events = new LinkedHashSet<>();

    synchronized void add(IndexEntry entry) {
        entry.published()
                .forEach(sequence -> events.add(EventRef.of(entry.history().id(), sequence)));
        while (events.size() > CAPACITY) {
            events.removeFirst();
        }
    }

    /** The sweep asks about each event once, so this forgets the ones that it leaves out. */
    synchronized List<EventRef> others(List<EventRef> stored) {
        var others = new ArrayList<EventRef>();
        for (EventRef event : stored) {
            if (!events.remove(EventRef.of(event.id(), event.sequence()))) {
                others.add(event);
            }
        }
        return others;
    }
}
