package org.smsrelay.api.phones;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.phones.Phone;

/** A phone as operators see it. */
public record PhoneView(
        String id,
        String name,
        boolean records,
        boolean online,
        @Nullable Instant lastSeenAt,
        @Nullable Integer battery,
        @Nullable Boolean charging,
        @Nullable Integer budgetLeft,
        @Nullable String pausedReason,
        @Nullable String appVersion) {
    public static PhoneView of(Phone phone, Instant now) {
        Phone.Heartbeat last = phone.heartbeat();
        return last == null
                ? new PhoneView(phone.id(), phone.name(), phone.records(), false, null, null, null, null, null, null)
                : new PhoneView(
                        phone.id(),
                        phone.name(),
                        phone.records(),
                        phone.isOnline(now),
                        last.at(),
                        last.battery(),
                        last.charging(),
                        last.budgetLeft(),
                        last.pausedReason(),
                        last.appVersion());
    }
}
