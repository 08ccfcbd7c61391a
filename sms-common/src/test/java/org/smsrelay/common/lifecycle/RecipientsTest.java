package org.smsrelay.common.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;

/** A story starts at 08:00 in Shanghai. */
class RecipientsTest {
    private static final Duration UNTIL_MIDNIGHT = Duration.ofHours(16);

    @Test
    void aMarketingBacklogThatClearsAtMidnightWaitsForTheMorning() {
        var story = new Story(Kind.MARKETING, Duration.ofHours(12), null);
        story.platformOn = false;
        story.due().later().due();
        assertThat(story.last().waitingFor()).isEqualTo(WaitingFor.CHANNEL);

        story.platformOn = true;
        story.after(Duration.ofHours(4)).due();

        assertThat(story.last().waitingFor()).isEqualTo(WaitingFor.MARKETING_HOURS);
        assertThat(story.last().wakeAt()).isEqualTo(Instant.parse("2030-01-02T08:00:00+08:00"));
        assertThat(story.later().due().status()).isEqualTo(Status.SENDING);
    }

    @ParameterizedTest
    @CsvSource({"OTP", "NOTICE"})
    void codesAndNoticesPassAtMidnight(Kind kind) {
        assertThat(new Story(kind, UNTIL_MIDNIGHT, null).due().later().due().status())
                .isEqualTo(Status.SENDING);
    }

    @ParameterizedTest
    @CsvSource({"PT0S, SENDING", "PT12H59M59.999S, SENDING", "PT13H, QUEUED", "PT23H59M59.999S, QUEUED"})
    void theHoursIncludeTheirStartAndNotTheirEnd(Duration sinceEight, Status status) {
        assertThat(Story.of(Kind.MARKETING).after(sinceEight).due().status()).isEqualTo(status);
    }

    @Test
    void marketingThatCannotLastTheNightExpiresOnTime() {
        var story = Story.of(Kind.MARKETING);
        story.marketingHours = DailyHours.of("09:00-21:00");

        story.after(UNTIL_MIDNIGHT).due().later().due();

        assertThat(story.status()).isEqualTo(Status.EXPIRED);
        assertThat(story.now).isEqualTo(story.message.terms().expiresAt());
    }

    @Test
    void theWholeDayHasNoQuietMoment() {
        var story = Story.of(Kind.MARKETING);
        story.marketingHours = DailyHours.of("00:00-24:00");

        assertThat(story.after(UNTIL_MIDNIGHT.minusMillis(1)).due().status()).isEqualTo(Status.SENDING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "8-21", "21:00-08:00", "08:00-08:00", "08:00-24:01", "08:60-21:00"})
    void hoursThatMakeNoSenseAreRefused(String text) {
        assertThatThrownBy(() -> DailyHours.of(text)).hasMessageContaining("08:00-21:00");
    }

    @ParameterizedTest
    @CsvSource({
        "MARKETING, MARKETING, FAILED, OPTED_OUT",
        "MARKETING, NOTICE, SENDING,",
        "MARKETING, OTP, SENDING,",
        "ALL, MARKETING, FAILED, BLOCKED",
        "ALL, OTP, FAILED, BLOCKED"
    })
    void anOptOutBarsWhatItCovers(OptOut optOut, Kind kind, Status status, Reason reason) {
        var story = Story.of(kind);
        story.optOut = optOut;

        assertThat(story.due().status()).isEqualTo(status);
        assertThat(story.last().reason()).isEqualTo(reason);
    }

    @Test
    void aTaskThatAPhoneMayHaveSentIsNotCalledFailed() {
        var story = new Story(Kind.NOTICE, Duration.ZERO, Message.PHONE)
                .due()
                .lease(Story.PHONE)
                .later()
                .wake();

        story.given(new Command.Bar(story.history.sequence(), Reason.BLOCKED, null));

        assertThat(story.later().wake().status()).isEqualTo(Status.UNKNOWN);
    }
}
