package org.smsrelay.dispatcher.changes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.Post;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.current.Current;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.log.Transitions;
import org.smsrelay.common.log.Withdrawals;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.work.Together;
import org.smsrelay.dispatcher.webhook.Audience;
import org.springframework.stereotype.Component;

/** Consumes {@code sms.changes}: updates {@code current}, then tells {@code sms.events} and the webhooks. */
@Component
final class Changes {
    private static final int PREFETCH = 64;

    private final Current current;
    private final Publisher publisher;
    private final Audience audience;
    private final Withdrawals withdrawals;
    private final Transitions transitions;

    Changes(
            Current current,
            Publisher publisher,
            Audience audience,
            Withdrawals withdrawals,
            Transitions transitions,
            Consumers consumers) {
        this.current = current;
        this.publisher = publisher;
        this.audience = audience;
        this.withdrawals = withdrawals;
        this.transitions = transitions;
        consumers.onJobs(Topology.CHANGES, Job.Changed.class, PREFETCH, this::onChanges);
    }

    private void onChanges(List<Job.Changed> jobs, boolean redelivered) {
        Map<Boolean, List<History>> byNewness = jobs.stream()
                .collect(Collectors.partitioningBy(
                        job -> job.from() == 1 && !redelivered,
                        Collectors.mapping(Job.Changed::history, Collectors.toList())));
        current.add(requireNonNull(byNewness.get(true)));
        current.save(requireNonNull(byNewness.get(false)));
        Together.map(
                jobs.stream()
                        .map(Job.Changed::history)
                        .filter(History::isWaitingForChannel)
                        .toList(),
                this::cancelIfWithdrawn);
        Audience.Listeners listeners = audience.now();
        publisher.publish(jobs.stream()
                .flatMap(job -> announcements(job, listeners).stream())
                .toList());
    }

    private static List<Post> announcements(Job.Changed job, Audience.Listeners listeners) {
        var posts = new ArrayList<Post>();
        Message message = null;
        for (Event event : job.events()) {
            message = message == null ? event.message() : message;
            // A cancel that overtook its message is announced by the next event, which knows whose message it is.
            // After a resend the status is as it was, and the new message has events of its own.
            if (event.sequence() >= job.from() && message != null && event.resend() == null) {
                var change = StatusChange.of(message, event);
                posts.addAll(listeners.postsFor(message, event.sequence(), change));
                posts.add(Post.event(change.routingKey(), change));
            }
        }
        return posts;
    }

    /**
     * A cancel by reference leaves its mark and then searches the rows. This writes the row and then looks for a mark, so
     * however the two interleave, one of them finds the other.
     */
    private boolean cancelIfWithdrawn(History history) {
        boolean withdrawn = history.message().filter(withdrawals::covers).isPresent();
        if (withdrawn) {
            current.save(List.of(
                    transitions.request(history.id(), new Command.Cancel()).history()));
        }
        return withdrawn;
    }
}
