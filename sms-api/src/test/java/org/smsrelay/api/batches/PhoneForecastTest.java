package org.smsrelay.api.batches;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhoneForecastTest {
    @ParameterizedTest
    @CsvSource({"1, 40, 1, PT3S", "40, 40, 1, PT2M", "41, 40, 1, PT1H3S", "1000, 80, 2, PT12H1M"})
    void phonesSpendEachHoursBudgetAndThenWait(long segments, int perHour, int phones, Duration expected) {
        assertThat(PhoneForecast.duration(segments, perHour, phones)).isEqualTo(expected);
    }
}
