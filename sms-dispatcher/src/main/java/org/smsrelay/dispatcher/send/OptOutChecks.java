package org.smsrelay.dispatcher.send;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.smsrelay.common.lifecycle.OptOut;
import org.smsrelay.common.numbers.OptOuts;
import org.springframework.stereotype.Component;

/** Looks for opt-outs just before a claim. A scheduled message does so in its head start, where that cannot make it late. */
@Component
final class OptOutChecks {
    private static final Duration VALID_FOR = Duration.ofSeconds(1);

    private final OptOuts optOuts;
    private final Clock clock;

    OptOutChecks(OptOuts optOuts, Clock clock) {
        this.optOuts = optOuts;
        this.clock = clock;
    }

    List<DueMessage> checkAhead(List<DueMessage> due) {
        Instant now = clock.instant();
        List<Optional<OptOut>> scopes = scopesOf(due);
        return IntStream.range(0, due.size())
                .mapToObj(i -> scopes.get(i).isEmpty() ? due.get(i).unlistedAt(now) : due.get(i))
                .toList();
    }

    /** One for each message. */
    List<Optional<OptOut>> scopesOf(List<DueMessage> due) {
        Instant oldest = clock.instant().minus(VALID_FOR);
        Iterator<Optional<OptOut>> found = optOuts.scopesOf(due.stream()
                        .filter(one -> !isUnlistedSince(one, oldest))
                        .map(DueMessage::message)
                        .toList())
                .iterator();
        return due.stream()
                .map(one -> isUnlistedSince(one, oldest) ? Optional.<OptOut>empty() : found.next())
                .toList();
    }

    private static boolean isUnlistedSince(DueMessage due, Instant time) {
        return due.unlistedAt() != null && due.unlistedAt().isAfter(time);
    }
}
