package org.smsrelay.common.webhooks;

import java.time.Instant;
import org.bson.codecs.pojo.annotations.BsonId;
import org.smsrelay.common.broker.Job;

/** An event that a receiver did not take in time. {@code job} is its last try. */
public record Delivery(@BsonId String id, State status, Job.Notify job, String error, Instant failedAt) {
    public enum State {
        FAILED,
        REPLAYING,
        DELIVERED
    }

    public Job.Notify replay(Instant now) {
        return new Job.Notify(job.id(), job.sequence(), job.receiver(), job.event(), now, 0, true);
    }
}
