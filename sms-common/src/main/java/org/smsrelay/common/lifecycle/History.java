package org.smsrelay.common.lifecycle;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smsrelay.common.message.AttemptId;
import org.smsrelay.common.message.Content;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.MessageIds;

/** A message's events, oldest first. Empty while the message is still on its first hop through the broker. */
public record History(String id, List<Event> events) {
    public static History empty(String id) {
        return new History(id, List.of());
    }

    public History plus(Event event) {
        return new History(id, Stream.concat(events.stream(), Stream.of(event)).toList());
    }

    public History erased() {
        return new History(id, events.stream().map(Event::erased).toList());
    }

    public int sequence() {
        return events.size();
    }

    public Event last() {
        return events.getLast();
    }

    public Status status() {
        if (events.isEmpty()) {
            return MessageIds.wasScheduled(id) ? Status.SCHEDULED : Status.QUEUED;
        }
        return last().status();
    }

    /** With the times of its latest move. */
    public Optional<Message> message() {
        for (Event event : events.reversed()) {
            if (event.message() != null) {
                return Optional.of(event.message());
            }
        }
        return Optional.empty();
    }

    public int attempt() {
        return events.isEmpty() ? 0 : last().attempt();
    }

    /**
     * The event that last gave the message to a platform or a phone. An attempt that is only presumed, after a restore, has no
     * such event, and counts as made when the message fell due.
     */
    public Optional<Event> handover() {
        return latest(event ->
                        event.status() == Status.SENDING || event.status() == Status.PHONE_LEASED || isPresumed(event))
                .map(event -> isPresumed(event) ? presumedClaim(event) : event);
    }

    private static boolean isPresumed(Event event) {
        return event.reason() == Reason.RESTORED && event.waitingFor() == WaitingFor.PLATFORM_QUERY;
    }

    private Event presumedClaim(Event presumed) {
        var before = new History(id, events.subList(0, presumed.sequence() - 1));
        return new EventBuilder(before, message().orElseThrow().terms().sendAt(), Status.SENDING)
                .on(presumed.channel())
                .newAttempt()
                .event();
    }

    /** What the platform knows the latest attempt by. The messages of one call share it, and differ in their number. */
    public String outId() {
        Event claim = handover().orElseThrow();
        return claim.call() != null ? claim.call() : new AttemptId(id, claim.attempt()).toString();
    }

    /** What the platforms call its attempts, oldest first. A line names each part of a long text. */
    public List<String> vendorIds() {
        return events.stream()
                .flatMap(event -> Stream.ofNullable(event.receiptId()))
                .flatMap(ids -> Stream.of(ids.split(",", -1)))
                .filter(one -> !one.isEmpty())
                .distinct()
                .toList();
    }

    /** False once a shared call has left it out or was refused for what may be another's fault. */
    public boolean mayShareCall() {
        return IntStream.range(1, events.size())
                .noneMatch(i -> events.get(i - 1).call() != null
                        && events.get(i).status() == Status.QUEUED
                        && events.get(i).failedOn() == null);
    }

    /** When a message that waits for its time is due. */
    public Optional<Instant> scheduledFor() {
        return !events.isEmpty() && status() == Status.SCHEDULED && !isHeld()
                ? Optional.ofNullable(last().wakeAt())
                : Optional.empty();
    }

    public boolean isHeld() {
        return !events.isEmpty() && last().isHold();
    }

    /**
     * The same for held messages that any change of channels or settings frees together. With their route and their breakers, it
     * names all that a choice of channel depends on, so that one of them can answer for the rest.
     */
    public List<Object> holdKey() {
        Message message = message().orElseThrow();
        Content content = message.content();
        return List.of(
                message.mode().name(),
                content.kind().name(),
                String.valueOf(message.terms().channel()),
                content.phoneAllowed(),
                content.segments() > 1,
                String.valueOf(content.signature()),
                new TreeMap<>(content.platforms()),
                message.isMainland(),
                events.stream()
                        .filter(event -> event.status() == Status.SUBMITTED || Route.givesUp(event))
                        .map(event -> event.status() == Status.SUBMITTED
                                ? event.channel()
                                : event.failedOn() + " " + event.reason())
                        .distinct()
                        .toList());
    }

    /** Whether the worker with this token, and no other, may call the platform now. */
    public boolean isClaimedBy(String writer) {
        return status() == Status.SENDING && writer.equals(last().writer());
    }

    /** Whether that attempt's writer can still say what happened. One that was given up for dead knows best. */
    public boolean awaitsAnswer(int attempt) {
        return attempt() == attempt
                && (status() == Status.SENDING
                        || (status() == Status.UNKNOWN && last().reason() == Reason.INTERRUPTED));
    }

    /**
     * Whether this worker has to say what became of its claim. That holds too if the claim has lapsed, as one can that was stored
     * just before an outage: nobody else knows that no call was made.
     */
    public boolean awaitsAnswerFrom(String writer) {
        return awaitsAnswer(attempt())
                && latest(event -> event.status() == Status.SENDING)
                        .filter(claim -> writer.equals(claim.writer()))
                        .isPresent();
    }

    /** Whether it is certain that no channel has the message, and it may still be sent. */
    public boolean isWaitingForChannel() {
        return switch (status()) {
            case QUEUED, SCHEDULED -> true;
            case PHONE_PENDING -> last().holder() == null;
            default -> false;
        };
    }

    /** Whether a receipt for that attempt could still change anything. */
    public boolean awaitsReceipt(String platform, int attempt) {
        return isWithPlatform() && attempt() == attempt && platform.equals(last().channel());
    }

    /** Whether {@code next} would be the first event with a final status. A receipt or a resend may follow that one. */
    public boolean firstEndsWith(Event next) {
        return next.status().isFinal()
                && latest(event -> event.status().isFinal()).isEmpty();
    }

    boolean isWithPlatform() {
        return switch (status()) {
            case SENDING, SUBMITTED -> true;
            case UNKNOWN -> last().channel() != null && !Message.PHONE.equals(last().channel());
            default -> false;
        };
    }

    public Optional<Event> latest(Predicate<Event> test) {
        return events.reversed().stream().filter(test).findFirst();
    }

    long count(Predicate<Event> test) {
        return events.stream().filter(test).count();
    }
}
