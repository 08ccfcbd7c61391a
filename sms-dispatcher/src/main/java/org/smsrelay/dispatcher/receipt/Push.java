package org.smsrelay.dispatcher.receipt;

import java.time.Instant;
import org.smsrelay.common.broker.Post;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.json.Json;
import org.smsrelay.dispatcher.platform.PushedReport;

/**
 * What {@code sms.pushes} carries. It may wait there across an upgrade: add fields, never rename them.
 *
 * @param misses how often no attempt was found for it
 */
record Push(String platform, PushedReport report, int misses) {
    Post at(Instant due, Instant now) {
        return Post.at(due, Topology.PUSHES, Json.bytes(this), now);
    }

    Push missed() {
        return new Push(platform, report, misses + 1);
    }
}
