package org.smsrelay.common.broker;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What jobs must have in common to share a bundle.
 *
 * @param due absent for now
 */
record BundleKey(String queue, Flow flow, @Nullable Instant due) {

    BundleKey toQueue(String other) {
        return new BundleKey(other, flow, due);
    }

    List<OutboundMessage> bundle(List<? extends Job> jobs, int mostJobs, Instant now) {
        var bundles = Bundles.pack(jobs, mostJobs);
        bundles.forEach(bundle -> flow.writeTo(bundle.getMessageProperties()));
        return bundles.stream()
                .map(bundle -> OutboundMessage.at(requireNonNullElse(due, now), queue, bundle, now))
                .toList();
    }
}
