package org.smsrelay.dispatcher.changes;

import java.util.ArrayList;
import java.util.List;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.Post;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.current.Current;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.log.Transitions;
import org.smsrelay.common.log.Withdrawals;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.work.Unavailable;
import org.smsrelay.dispatcher.webhook.Audience;
import org.springframework.stereotype.Component;

/** Consumes {@code sms.changes}: updates {@code current}, then tells {@code sms.events} and the webhooks. */
@Component
final class Changes {
    private static final int PREFETCH = 1000;

    private final MessageLog log;
    private final Current current;
    private final Publisher publisher;
    private final Audience audience;
    private final Withdrawals withdrawals;
    private final Transitions transitions;

    Changes(
            MessageLog log,
            Current current,
            Publisher publisher,
            Audience audience,
            Withdrawals withdrawals,
            Transitions transitions,
            Consumers consumers) {
        this.log = log;
        this.current = current;
        this.publisher = publisher;
        this.audience = audience;
        this.withdrawals = withdrawals;
        this.transitions = transitions;
        consumers.onJob(Topology.CHANGES, Job.Changed.class, PREFETCH, (job, redelivered) -> onChange(job));
    }

    private void onChange(Job.Changed job) {
        History history = log.load(job.id());
        if (history.sequence() < job.sequence()) {
            throw new Unavailable("MongoDB does not show an event yet.", null);
        }
        // A later event has a job of its own, which writes the row.
        if (history.sequence() == job.sequence()) {
            current.save(List.of(history));
            cancelIfWithdrawn(history);
        }
        // A cancel that overtook its message is announced by the next event, which knows whose message it is.
        var upToThen = new History(job.id(), history.events().subList(0, job.sequence()));
        if (upToThen.last().resend() != null) {
            // The status is as it was, and the new message has events of its own.
            return;
        }
        upToThen.message().ifPresent(message -> announce(message, upToThen.last()));
    }

    private void announce(Message message, Event event) {
        var change = StatusChange.of(message, event);
        var posts = new ArrayList<>(audience.postsFor(message, event.sequence(), change));
        posts.add(Post.event(change.routingKey(), change));
        publisher.publish(posts);
    }

    /**
     * A cancel by reference leaves its mark and then searches the rows. This writes the row and then looks for a mark, so
     * however the two interleave, one of them finds the other.
     */
    private void cancelIfWithdrawn(History history) {
        if (history.isWaitingForChannel()
                && history.message().filter(withdrawals::covers).isPresent()) {
            current.save(List.of(
                    transitions.request(history.id(), new Command.Cancel()).history()));
        }
    }
}
