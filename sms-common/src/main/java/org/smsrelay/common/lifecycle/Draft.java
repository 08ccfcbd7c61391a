package org.smsrelay.common.lifecycle;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.message.Message;

/** The next event while a rule puts it together. */
final class Draft {
    private final History history;
    private final Instant at;
    private final Status status;
    private @Nullable String channel;
    private int attempt;
    private @Nullable String failedOn;
    private @Nullable Reason reason;
    private @Nullable String code;
    private @Nullable WaitingFor waitingFor;
    private @Nullable Instant wakeAt;
    private @Nullable String writer;
    private @Nullable String call;
    private @Nullable Holder holder;
    private @Nullable String receiptId;
    private @Nullable Message message;
    private @Nullable Message resend;

    Draft(History history, Instant at, Status status) {
        this.history = history;
        this.at = at;
        this.status = status;
        this.attempt = history.attempt();
    }

    Draft on(@Nullable String channel) {
        this.channel = channel;
        return this;
    }

    Draft newAttempt() {
        attempt++;
        return this;
    }

    Draft because(@Nullable Reason reason, @Nullable String code) {
        this.reason = reason;
        this.code = code;
        return this;
    }

    Draft after(Setback setback) {
        this.failedOn = setback.channel();
        return because(setback.reason(), setback.code());
    }

    Draft waiting(WaitingFor waitingFor, @Nullable Instant wakeAt) {
        this.waitingFor = waitingFor;
        this.wakeAt = wakeAt;
        return this;
    }

    Draft writer(String writer, @Nullable String call) {
        this.call = call;
        this.writer = writer;
        return this;
    }

    Draft holder(@Nullable Holder holder) {
        this.holder = holder;
        return this;
    }

    Draft receiptId(@Nullable String receiptId) {
        this.receiptId = receiptId;
        return this;
    }

    Draft carrying(@Nullable Message message) {
        this.message = message;
        return this;
    }

    Draft resend(Message resend) {
        this.resend = resend;
        return this;
    }

    Event event() {
        return new Event(
                history.sequence() + 1,
                at,
                status,
                channel,
                attempt,
                failedOn,
                reason,
                code,
                waitingFor,
                wakeAt,
                writer,
                holder,
                receiptId,
                message,
                resend,
                call);
    }

    Decision append() {
        Event event = event();
        return new Decision.Append(event, Effect.following(event));
    }
}
