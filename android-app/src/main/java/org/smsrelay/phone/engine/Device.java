package org.smsrelay.phone.engine;

import org.jspecify.annotations.Nullable;

/** The handset's condition, read before every poll and every send. */
public interface Device {
    Status status();

    /**
     * @param battery 0 to 100
     * @param pausedReason why nothing may be sent now, such as a missing permission or SIM; absent when all is well
     */
    record Status(
            @Nullable Integer battery,
            @Nullable Boolean charging,
            @Nullable String appVersion,
            @Nullable String pausedReason) {
        Status pausedFor(String reason) {
            return new Status(battery, charging, appVersion, reason);
        }
    }
}
