package org.smsrelay.dispatcher.send;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.engine.Engine;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.OptOut;
import org.smsrelay.common.lifecycle.SendPermit;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Priority;

/**
 * A message whose job has come, with its history as far as it is known.
 *
 * @param unlistedAt when its number was found not to have opted out, if that was looked up ahead
 */
record DueMessage(
        Job.Send job,
        Message message,
        History history,
        @Nullable Instant unlistedAt) {
    static DueMessage of(Job.Send job, History history) {
        return new DueMessage(job, history.message().orElseThrow(), history, null);
    }

    /** A first hop nearly always finds no history, so it does not look: if there is one, its append fails. */
    static DueMessage onFirstHop(Job.Send job) {
        return new DueMessage(job, requireNonNull(job.message()), History.empty(job.id()), null);
    }

    DueMessage with(History later) {
        return new DueMessage(job, message, later, unlistedAt);
    }

    DueMessage unlistedAt(Instant time) {
        return new DueMessage(job, message, history, time);
    }

    /** Asks where it should go. */
    Engine.Step route(boolean cancelled) {
        return claim("", cancelled, null, null);
    }

    Engine.Step claim(String writer, boolean cancelled, @Nullable OptOut optOut, @Nullable SendPermit permit) {
        return new Engine.Step(
                history, new Command.Due(job.sequence(), job.message(), writer, cancelled, optOut, permit));
    }

    Priority priority() {
        return message.isCode() ? Priority.HIGH : message.terms().priority();
    }
}
