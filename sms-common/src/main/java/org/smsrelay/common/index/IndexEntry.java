package org.smsrelay.common.index;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.smsrelay.common.engine.Change;
import org.smsrelay.common.lifecycle.History;

/**
 * What is to be written about one message.
 *
 * @param published the events for which everything else has been done
 */
record IndexEntry(Change latest, Set<Integer> published) {
    static IndexEntry of(Change change) {
        return new IndexEntry(
                change,
                IntStream.rangeClosed(change.from(), change.history().sequence())
                        .boxed()
                        .collect(Collectors.toSet()));
    }

    History history() {
        return latest.history();
    }

    IndexEntry merge(IndexEntry next) {
        var both = new HashSet<>(published);
        both.addAll(next.published);
        return new IndexEntry(next.history().sequence() >= history().sequence() ? next.latest : latest, both);
    }

    /** The event that the stored summary should be at, if this carries on from it without a gap. */
    int follows() {
        int before = history().sequence();
        while (published.contains(before)) {
            before--;
        }
        return before;
    }

    boolean bringsVendorId() {
        return history().events().stream().skip(follows()).anyMatch(event -> event.receiptId() != null);
    }

    boolean hasGaps() {
        return follows() + published.size() != history().sequence();
    }
}
