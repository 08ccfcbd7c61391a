package org.smsrelay.common.message;

import java.time.Duration;

/** What a message is for. It sets the defaults for urgency and lifetime. */
public enum Kind {
    OTP,
    NOTICE,
    MARKETING;

    public Priority defaultPriority() {
        return switch (this) {
            case OTP -> Priority.HIGH;
            case NOTICE -> Priority.NORMAL;
            case MARKETING -> Priority.LOW;
        };
    }

    public Duration defaultValidity() {
        return this == OTP ? Duration.ofMinutes(10) : Duration.ofHours(24);
    }
}
