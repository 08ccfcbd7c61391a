package org.smsrelay.common.lifecycle;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a platform's answer to a send leads to. */
final class PlatformRules {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(10);

    private PlatformRules() {}

    static Decision answer(DecisionContext s, Command.Answer answer) {
        if (!s.history().awaitsAnswer(answer.attempt())) {
            return Decision.ignore();
        }
        String platform = requireNonNull(s.history().last().channel());
        return switch (answer.outcome()) {
            case Outcome.Accepted(String receiptId) ->
                awaitReceipt(s).receiptId(receiptId).append();
            case Outcome.TryLater later -> retryOrMoveOn(s, failureOn(platform, later));
            case Outcome.ChannelFailure failure -> DispatchRules.moveOn(s, failureOn(platform, failure));
            case Outcome.Unreachable failure -> DispatchRules.fail(s, failureOn(platform, failure));
            case Outcome.NotAllowed failure -> DispatchRules.fail(s, failureOn(platform, failure));
            case Outcome.Unknown(String code) -> unknown(s, Reason.NO_ANSWER, code);
        };
    }

    static Decision notCalled(DecisionContext s, int attempt) {
        return s.history().awaitsAnswer(attempt) ? DispatchRules.requeue(s).append() : Decision.ignore();
    }

    static Decision unknown(DecisionContext s, Reason reason, @Nullable String code) {
        EventBuilder unknown =
                s.next(Status.UNKNOWN).on(s.history().last().channel()).because(reason, code);
        return ReceiptRules.isPolled(s)
                ? unknown.waiting(
                                WaitingFor.PLATFORM_QUERY,
                                s.now().plus(s.policy().receiptInterval()))
                        .append()
                : unknown.waiting(WaitingFor.REVIEW, null).append();
    }

    static EventBuilder awaitReceipt(DecisionContext s) {
        return s.next(Status.SUBMITTED)
                .on(s.history().last().channel())
                .waiting(WaitingFor.RECEIPT, ReceiptRules.firstLook(s));
    }

    private static AttemptFailure failureOn(String platform, Outcome.Failure failure) {
        return new AttemptFailure(platform, failure.reason(), failure.code());
    }

    /** Throttling uses up retries only for a code, which cannot wait. Anything else stays off the phones and waits. */
    private static Decision retryOrMoveOn(DecisionContext s, AttemptFailure failed) {
        Predicate<Event> here = event -> failed.channel().equals(event.failedOn());
        Predicate<@Nullable Reason> counts =
                reason -> reason != Reason.THROTTLED || s.message().isCode();
        long used = s.history().count(here.and(event -> counts.test(event.reason())));
        if (counts.test(failed.reason()) && used >= s.message().terms().maxRetries()) {
            return DispatchRules.moveOn(s, failed);
        }
        // Behind an open breaker it is routed anew at once. After a long backoff it could be the next probe, again and
        // again.
        boolean barred = s.policy().channels().platforms().stream()
                .anyMatch(platform -> platform.broken() && platform.name().equals(failed.channel()));
        Duration delay = Backoff.exponential(
                FIRST_RETRY,
                barred ? 0 : s.history().count(here),
                LONGEST_RETRY,
                s.message().id());
        return s.next(Status.QUEUED)
                .after(failed)
                .waiting(WaitingFor.RETRY, s.within(delay))
                .append();
    }
}
