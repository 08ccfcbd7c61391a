package org.smsrelay.common.broker;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Priority;

/**
 * What the services send each other, as JSON. A job may wait on the ladder for a year, across upgrades: add fields,
 * never rename them. {@code sequence} names the event on whose behalf a job runs.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "job")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Job.Send.class, name = "send"),
    @JsonSubTypes.Type(value = Job.Wake.class, name = "wake"),
    @JsonSubTypes.Type(value = Job.FollowUp.class, name = "followUp"),
    @JsonSubTypes.Type(value = Job.LookAgain.class, name = "lookAgain"),
    @JsonSubTypes.Type(value = Job.Query.class, name = "query"),
    @JsonSubTypes.Type(value = Job.Notify.class, name = "notify"),
    @JsonSubTypes.Type(value = Job.Offer.class, name = "offer"),
    @JsonSubTypes.Type(value = Job.Changed.class, name = "changed")
})
public sealed interface Job {
    /** The message that it is about. */
    String id();

    /** The first hop carries the whole message. Once that is in the log, the id is enough. */
    record Send(
            String id,
            int sequence,
            Priority priority,
            @Nullable Message message) implements Job {
        /** A scheduled message enters its queue this much early, so that its history is loaded by the time it is due. */
        public static final Duration HEAD_START = Duration.ofMillis(500);

        public static Send first(Message message) {
            return new Send(message.id(), 0, message.terms().priority(), message);
        }
    }

    /** What {@code sms.commands} carries. */
    sealed interface ForCommands extends Job {}

    record Wake(String id, int sequence) implements ForCommands {}

    /** Publishes what follows from an event that an HTTP request was about to append. */
    record FollowUp(String id, int sequence, Instant armedAt) implements ForCommands {}

    /**
     * Publishes what follows from the events after {@code seen}, in case their writer had lost its delivery and died.
     *
     * @param looks how many came before. They are counted rather than timed, so that an outage uses up none.
     */
    record LookAgain(String id, int seen, int looks) implements ForCommands {}

    record Query(String id, int sequence) implements Job {}

    record Offer(String id, int sequence) implements Job {}

    /** Lists and subscribers should hear of the events from {@code from} on. With the history here, nobody loads it. */
    record Changed(String id, int from, List<Event> events) implements Job {
        public History history() {
            return new History(id, events);
        }
    }

    /**
     * One event on its way to one receiver.
     *
     * @param since when it was first queued, or replayed
     * @param calls how many calls have failed since then
     */
    record Notify(String id, int sequence, Receiver receiver, String event, Instant since, int calls, boolean replay)
            implements Job {
        /** The {@code webhook-id}. It is derived, so an event that is announced twice has the same one both times. */
        public String deliveryId() {
            return id + "_" + sequence + "_" + receiver.owner();
        }

        public Notify afterFailedCall() {
            return new Notify(id, sequence, receiver, event, since, calls + 1, replay);
        }
    }

    /** False for a job that carries all that it needs. */
    default boolean needsItsLog() {
        return !(this instanceof Notify || (this instanceof Send send && send.message() != null));
    }

    default String queue() {
        return switch (this) {
            case Send send -> Topology.sendQueue(send.priority());
            case ForCommands command -> Topology.COMMANDS;
            case Query query -> Topology.RECEIPTS;
            case Notify notify -> Topology.WEBHOOKS;
            case Offer offer -> Topology.PHONE;
            case Changed changed -> Topology.CHANGES;
        };
    }
}
