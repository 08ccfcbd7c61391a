package org.smsrelay.api.batches;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.message.Kind;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class QuietHoursTest {
    private static final Instant TEN_AT_NIGHT = Instant.parse("2030-01-01T22:00:00+08:00");

    private final QuietHours hours = new QuietHours(
            new Binder(new MapConfigurationPropertySource()).bindOrCreate("sms", RelaySettings.class),
            Clock.fixed(TEN_AT_NIGHT, ZoneOffset.UTC));

    @ParameterizedTest
    @CsvSource(textBlock = """
            MARKETING, 2030-01-01T12:00:00+08:00, 2030-01-02T08:00:00+08:00
            MARKETING, 2030-01-03T07:00:00+08:00, 2030-01-03T08:00:00+08:00
            MARKETING, 2030-01-02T09:00:00+08:00,
            NOTICE,    2030-01-01T22:00:00+08:00,
            """)
    void onlyMarketingThatIsDueAtNightWaits(Kind kind, Instant sendAt, Instant end) {
        assertThat(hours.endFor(kind, sendAt).orElse(null)).isEqualTo(end);
    }
}
