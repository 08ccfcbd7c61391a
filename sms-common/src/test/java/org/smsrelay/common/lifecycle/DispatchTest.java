package org.smsrelay.common.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Mode;

class DispatchTest {
    @Test
    void aScheduledMessageIsNotSentAMillisecondEarly() {
        var story = new Story(Kind.NOTICE, Duration.ofHours(1), null).due();

        assertThat(story.after(Duration.ofHours(1).minusMillis(1)).due().status())
                .isEqualTo(Status.SCHEDULED);
        assertThat(story.after(Duration.ofMillis(1)).due().status()).isEqualTo(Status.SENDING);
    }

    @Test
    void aStaleMessageExpiresUnsent() {
        assertThat(Story.of(Kind.OTP).after(Duration.ofMinutes(10)).due().status())
                .isEqualTo(Status.EXPIRED);
    }

    @Test
    void aSecondCopyGetsNoClaim() {
        var story = Story.of(Kind.OTP).due();

        story.due(0, "rival");
        story.due(1, "rival");

        assertThat(story.history.isClaimedBy("writer")).isTrue();
        assertThat(story.history.sequence()).isOne();
    }

    @Test
    void aWorkerThatLearnsOfItsClaimOnlyAfterItHasLapsedMayNotCallButGivesTheMessageBack() {
        var story = Story.of(Kind.NOTICE).due().after(Duration.ofMinutes(2)).wake();

        story.due(0, "writer");

        assertThat(story.status()).isEqualTo(Status.UNKNOWN);
        assertThat(story.history.isClaimedBy("writer")).isFalse();
        assertThat(story.history.awaitsAnswerFrom("rival")).isFalse();
        assertThat(story.history.awaitsAnswerFrom("writer")).isTrue();

        assertThat(story.given(new Command.NotCalled(story.history.attempt())).status())
                .isEqualTo(Status.QUEUED);
        assertThat(story.history.awaitsAnswerFrom("writer")).isFalse();
    }

    @Test
    void aCancelThatOvertakesItsMessageHolds() {
        var story = Story.of(Kind.OTP).given(new Command.Cancel());

        story.due(0, "writer");

        assertThat(story.status()).isEqualTo(Status.CANCELLED);
        assertThat(story.history.message()).contains(story.message);
    }

    @Test
    void onceAChannelHasItCancelIsRefused() {
        assertThat(Story.of(Kind.OTP).due().decide(new Command.Cancel())).isInstanceOf(Decision.Refuse.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "DRY_RUN"})
    void aRealMessageWaitsAtADispatcherOfAnotherMode(Mode mode) {
        var story = Story.of(Kind.OTP);
        story.mode = mode;

        assertThat(story.due().last().waitingFor()).isEqualTo(WaitingFor.MODE);
    }

    @Test
    void withNoChannelAMessageSaysSoOnceAndThenExpires() {
        var story = Story.of(Kind.OTP);
        story.platforms = List.of();
        story.phonePaired = false;

        assertThat(story.due().after(Duration.ofMinutes(1)).due().history.events())
                .extracting(Event::waitingFor)
                .containsExactly(WaitingFor.CHANNEL);
        assertThat(story.after(Duration.ofMinutes(10)).due().status()).isEqualTo(Status.EXPIRED);
    }

    @Test
    void aMessageThatWouldExpireOnItsWayToThePlatformIsNotSent() {
        var story =
                Story.of(Kind.OTP).after(Duration.ofMinutes(10).minusSeconds(1)).due();
        assertThat(story.status()).isEqualTo(Status.EXPIRED);
    }

    @Test
    void aHeldMessageHasNoJobAndIsFreedWhenAChannelComes() {
        var story = Story.of(Kind.MARKETING);
        story.platformOn = false;

        assertThat(Effect.following(story.due().last()))
                .containsExactly(new Effect.Rest(story.message.terms().expiresAt()));
        assertThat(Lifecycle.staysHeld(story.history, story.policy(), story.now))
                .isTrue();

        story.platformOn = true;
        assertThat(Lifecycle.staysHeld(story.history, story.policy(), story.now))
                .isFalse();
        assertThat(story.due().status()).isEqualTo(Status.SENDING);
    }

    @Test
    void marketingThatWaitsIsFreedByEarlierHours() {
        var story = Story.of(Kind.MARKETING);
        story.marketingHours = DailyHours.of("10:00-21:00");
        story.due();

        story.marketingHours = DailyHours.of("08:00-21:00");

        assertThat(Lifecycle.staysHeld(story.history, story.policy(), story.now))
                .isFalse();
    }
}
