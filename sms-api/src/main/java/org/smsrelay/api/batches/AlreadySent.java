package org.smsrelay.api.batches;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.accept.BatchMessages;
import org.smsrelay.api.accept.RecentSends;
import org.smsrelay.api.accept.SendRequest;
import org.smsrelay.api.keys.Caller;
import org.smsrelay.common.index.MessageIndex;
import org.smsrelay.common.index.MessageQuery;
import org.smsrelay.common.index.MessageSummary;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Terms;
import org.springframework.stereotype.Component;

/**
 * Finds out who has had a text in the last day, or is due to get it within a day of a new message. What failed, expired or was
 * cancelled does not count. The lists lack what no dispatcher has reached yet, so recent batches and sends are read too.
 */
@Component
public final class AlreadySent {
    private static final Duration DAY = Duration.ofDays(1);

    private static final Set<Status> WAITING = Set.of(Status.QUEUED, Status.SCHEDULED, Status.PHONE_PENDING);

    private final MessageIndex current;
    private final Batches batches;
    private final RecentSends sends;
    private final Pages pages;
    private final BatchMessages rows;
    private final Secret secret;
    private final Clock clock;

    AlreadySent(
            MessageIndex current,
            Batches batches,
            RecentSends sends,
            Pages pages,
            BatchMessages rows,
            Secret secret,
            Clock clock) {
        this.current = current;
        this.batches = batches;
        this.sends = sends;
        this.pages = pages;
        this.rows = rows;
        this.secret = secret;
        this.clock = clock;
    }

    /** A request or a batch of which some messages may be in no list, with the sorted digests of all. */
    private record Accepted(Instant at, long[] digests) {
        boolean hasUnlisted(long digest, List<MessageSummary> listed) {
            return Arrays.binarySearch(digests, digest) >= 0
                    && listed.stream()
                            .noneMatch(row -> MessageIds.acceptedAt(row.id()).equals(at));
        }
    }

    /** For one list of messages, which have the same template and are due together. */
    public final class Check {
        private final MessageQuery visible;
        private final Instant now = clock.instant();
        private final Instant sendAt;
        private final Caller caller;
        private final List<Accepted> unlistedBatches = new ArrayList<>();

        private Check(Caller caller, @Nullable String template, Instant sendAt) {
            this.visible = MessageQuery.ALL.within(caller.scope());
            this.sendAt = sendAt;
            this.caller = caller;
            if (template != null) {
                batches.validBetween(caller, template, now.minus(DAY), sendAt.plus(DAY)).stream()
                        .filter(batch ->
                                mayGoNear(batch.order().sendAt(), batch.order().expiresAt()) && isUnlisted(batch))
                        .forEach(batch -> unlistedBatches.add(
                                new Accepted(batch.order().stamp().acceptedAt(), digestsOf(batch))));
            }
        }

        /** Says it of each, in order. */
        public List<Boolean> among(List<Message> messages) {
            // A message that is held goes long after it was accepted, but within its validity.
            Terms terms = messages.getFirst().terms();
            Duration heldFor = Collections.max(List.of(DAY, Duration.between(terms.sendAt(), terms.expiresAt())));
            Map<Long, List<MessageSummary>> listed = current
                    .findRecentTo(
                            messages.stream().map(Message::to).toList(),
                            visible,
                            now.minus(DAY).minus(heldFor),
                            SendRequest.MAX_DELAY)
                    .stream()
                    .collect(Collectors.groupingBy(row -> RecentSends.digest(row.to(), row.text())));
            List<Long> digests = messages.stream().map(AlreadySent.this::digest).toList();
            List<Accepted> recent =
                    Stream.concat(unlistedBatches.stream(), sendsWith(digests)).toList();
            return digests.stream()
                    .map(digest -> isSent(digest, listed.getOrDefault(digest, List.of()), recent))
                    .toList();
        }

        private Stream<Accepted> sendsWith(List<Long> digests) {
            return sends.withAnyOf(digests, caller).stream()
                    .filter(send -> mayGoNear(send.sendAt(), send.expiresAt()))
                    .map(send -> new Accepted(
                            MessageIds.acceptedAt(send.id()),
                            send.digests().stream()
                                    .mapToLong(Long::longValue)
                                    .sorted()
                                    .toArray()));
        }

        private boolean isSent(long digest, List<MessageSummary> listed, List<Accepted> recent) {
            return listed.stream().anyMatch(this::counts)
                    || recent.stream().anyMatch(one -> one.hasUnlisted(digest, listed));
        }

        private boolean counts(MessageSummary row) {
            Instant counted = row.countedAt();
            return WAITING.contains(row.status())
                    ? mayGoNear(row.sendAt(), row.expiresAt())
                    : !row.status().isNeverSent()
                            && isNear(counted != null && counted.isAfter(row.sendAt()) ? counted : row.sendAt());
        }

        /** What is overdue may go at any moment. */
        private boolean mayGoNear(Instant due, Instant expiresAt) {
            return isNear(due) || (due.isBefore(now) && expiresAt.isAfter(now));
        }

        private boolean isNear(Instant time) {
            return time.isAfter(now)
                    ? Duration.between(time, sendAt).abs().compareTo(DAY) < 0
                    : time.isAfter(now.minus(DAY));
        }
    }

    /** A caller learns only of the messages that it sees. */
    public Check check(Caller caller, @Nullable String template, Instant sendAt) {
        return new Check(caller, template, sendAt);
    }

    /** The lists mask a code, so they cannot tell it from another. */
    private boolean isUnlisted(Batch batch) {
        return batch.order().template().kind() == Kind.OTP
                || current.count(batch.messages()) < batch.tally().total();
    }

    private long[] digestsOf(Batch batch) {
        return IntStream.range(0, batch.pages())
                .boxed()
                .flatMap(page -> pages.read(batch, page).stream())
                .flatMap(row -> row.message(rows, batch.order()).stream())
                .mapToLong(this::digest)
                .sorted()
                .toArray();
    }

    private long digest(Message message) {
        return RecentSends.digest(
                message.to(), message.content().body().open(secret).text());
    }
}
