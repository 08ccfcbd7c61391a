package org.smsrelay.dispatcher.send;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.History;

/**
 * One call to a platform, and the messages that share it. Each has a thread of its own, which claims it in the log; when
 * all have done so or dropped out, the call is made.
 */
final class Call {
    private final List<Seat> seats = new ArrayList<>();
    private final Set<String> numbers = new HashSet<>();
    private final CompletableFuture<Optional<String>> cleared = new CompletableFuture<>();

    /** One message's place. Closing it without a claim lets the others go on. */
    final class Seat implements AutoCloseable {
        private final CompletableFuture<Optional<History>> claim = new CompletableFuture<>();
        private final CompletableFuture<Command> result = new CompletableFuture<>();

        /** Waits until the call has its turn, and gives its name if it is shared. */
        Optional<String> awaitTurn() {
            return cleared.join();
        }

        /** Waits for the call, and gives the command that records what became of this message. */
        Command ride(History claimed) {
            claim.complete(Optional.of(claimed));
            return result.join();
        }

        @Override
        public void close() {
            claim.complete(Optional.empty());
        }
    }

    /** Empty if the number has a seat already: receipts tell a call's messages apart by number alone. */
    Optional<Seat> seat(String to) {
        if (!numbers.add(to)) {
            return Optional.empty();
        }
        seats.add(new Seat());
        return Optional.of(seats.getLast());
    }

    int size() {
        return seats.size();
    }

    /** For once no more seats are given out. {@code make} gives one command for each claimed history. */
    void run(Optional<String> name, Function<List<History>, List<Command>> make) {
        cleared.complete(name);
        List<Seat> riding =
                seats.stream().filter(seat -> seat.claim.join().isPresent()).toList();
        List<Command> results = make.apply(
                riding.stream().map(seat -> seat.claim.join().orElseThrow()).toList());
        IntStream.range(0, riding.size()).forEach(i -> riding.get(i).result.complete(results.get(i)));
    }

    /** Whoever still waits ends in the same way: a cancellation leaves its delivery to come again, and a fault parks it. */
    void abandon(RuntimeException why) {
        cleared.completeExceptionally(why);
        seats.forEach(seat -> seat.result.completeExceptionally(why));
    }
}
