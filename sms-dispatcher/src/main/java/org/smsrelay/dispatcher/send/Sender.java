package org.smsrelay.dispatcher.send;

import java.util.Optional;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.log.Transitions;
import org.smsrelay.common.log.Withdrawals;
import org.smsrelay.common.message.Priority;
import org.smsrelay.common.message.Tokens;
import org.springframework.stereotype.Component;

/** Claims a due message in the log, and calls the platform only if the claim was won. */
@Component
final class Sender {
    private final MessageLog log;
    private final Transitions transitions;
    private final Withdrawals withdrawals;
    private final PlatformCalls calls;

    Sender(
            MessageLog log,
            Transitions transitions,
            Withdrawals withdrawals,
            PlatformCalls calls,
            Consumers consumers,
            SendSettings settings) {
        this.log = log;
        this.transitions = transitions;
        this.withdrawals = withdrawals;
        this.calls = calls;
        var workers = new Workers(settings.workers());
        for (Priority priority : Priority.values()) {
            consumers.onJob(
                    Topology.sendQueue(priority),
                    Job.Send.class,
                    settings.workers(),
                    workers.at(priority),
                    this::onDue);
        }
    }

    private void onDue(Job.Send job, boolean redelivered) {
        // A first hop nearly always finds no history, so it does not look: if there is one, its append fails.
        History known = job.message() == null ? log.load(job.id()) : History.empty(job.id());
        boolean withdrawn = Optional.ofNullable(job.message())
                .or(known::message)
                .filter(withdrawals::covers)
                .isPresent();
        String writer = Tokens.newId("writer");
        var due = new Command.Due(job.sequence(), job.message(), writer, withdrawn);

        History history = transitions.consume(known, due, redelivered).history();
        if (history.isClaimedBy(writer)) {
            transitions.consume(history, calls.make(history), false);
        }
    }
}
