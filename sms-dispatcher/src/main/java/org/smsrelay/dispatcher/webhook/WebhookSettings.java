package org.smsrelay.dispatcher.webhook;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** {@code retryFor} is how long a delivery is retried, and {@code timeout} bounds one call from end to end. */
@ConfigurationProperties("sms.webhooks")
record WebhookSettings(
        @DefaultValue("24h") Duration retryFor,
        @DefaultValue("10s") Duration timeout) {
    WebhookSettings {
        if (retryFor.isNegative() || retryFor.compareTo(Duration.ofDays(7)) > 0) {
            throw new IllegalArgumentException("sms.webhooks.retry-for must be from 0s to 7d.");
        }
        if (timeout.toSeconds() < 1 || timeout.compareTo(Duration.ofSeconds(25)) > 0) {
            throw new IllegalArgumentException("sms.webhooks.timeout must be from 1s to 25s.");
        }
    }
}
