package org.smsrelay.common.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.message.Kind;

class ReviewTest {
    private static Story failed(Kind kind) {
        return Story.of(kind).due().answer(new Outcome.Unreachable("dead"));
    }

    private static Optional<NoResend> whyNot(Story story, Story latestResend) {
        return ReviewRules.whyNotResend(
                new ReviewRules.Family(
                        story.history, story.history, latestResend == null ? null : latestResend.history),
                story.now);
    }

    @Test
    void onlyARecentFailureCanBeResent() {
        assertThat(whyNot(failed(Kind.NOTICE).after(Duration.ofDays(7)), null)).isEmpty();
        assertThat(whyNot(failed(Kind.NOTICE).after(Duration.ofDays(7).plusSeconds(1)), null))
                .contains(NoResend.TOO_OLD);
        assertThat(whyNot(failed(Kind.OTP).after(Duration.ofMinutes(9)), null)).isEmpty();
        assertThat(whyNot(failed(Kind.OTP).after(Duration.ofMinutes(10)), null)).contains(NoResend.CODE_TOO_OLD);
        assertThat(whyNot(Story.of(Kind.NOTICE).due(), null)).contains(NoResend.NOT_FAILED);
        assertThat(whyNot(Story.of(Kind.NOTICE).due().answer(new Outcome.Unknown("?")), null))
                .contains(NoResend.UNKNOWN);
    }

    @Test
    void anEarlierResendBarsAnotherUnlessItFailedToo() {
        var story = failed(Kind.NOTICE);

        assertThat(whyNot(story, Story.of(Kind.NOTICE))).contains(NoResend.RESEND_RUNNING);
        assertThat(whyNot(story, Story.of(Kind.NOTICE).due().receipt(new Receipt.Delivered("OK"))))
                .contains(NoResend.RESEND_SUCCEEDED);
        assertThat(whyNot(story, failed(Kind.NOTICE))).isEmpty();
    }

    @Test
    void aResentCodeGoesStaleWhenTheFirstDoes() {
        var code = failed(Kind.OTP).after(Duration.ofMinutes(5));
        var notice = failed(Kind.NOTICE).after(Duration.ofDays(2));

        assertThat(ReviewRules.copyOf(code.message, "new", null, code.now)
                        .terms()
                        .expiresAt())
                .isEqualTo(code.message.terms().expiresAt());
        assertThat(ReviewRules.copyOf(notice.message, "new", null, notice.now)
                        .terms()
                        .expiresAt())
                .isEqualTo(notice.now.plus(Duration.ofDays(1)));
    }
}
