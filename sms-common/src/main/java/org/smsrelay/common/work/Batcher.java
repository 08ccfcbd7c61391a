package org.smsrelay.common.work;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bson.BSONException;
import org.bson.codecs.configuration.CodecConfigurationException;
import org.springframework.core.convert.ConversionException;
import org.springframework.data.mapping.MappingException;
import org.springframework.data.mapping.model.MappingInstantiationException;

/**
 * Turns many callers' small requests into few round trips. Whatever has gathered during one round trip goes in the next, so a
 * lone request waits for nothing. Under load, it lingers after each round trip so that batches grow.
 */
public final class Batcher<I, O> {
    private static final int MAX_GROUP = 500;
    private static final int LINGER_IN_TRIPS = 12;

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Groups shrink after a trip that took longer, so that a slow server still shows progress. */
    private static final Duration LONG_TRIP = Duration.ofSeconds(1);

    /** For the others who were released together with a prompt caller. */
    private static final Duration PROMPT_LINGER = Duration.ofMillis(2);

    /**
     * After a larger batch the server is busy, and more round trips would slow everyone. It lies well above the batch
     * that lingering itself gathers at 100 messages a second, or one stall would keep the batches that large.
     */
    private static final int LIGHT_LOAD = 32;

    private final BlockingQueue<Request<I, O>> waiting = new LinkedBlockingQueue<>();
    private final Semaphore promptCalls = new Semaphore(0);
    private final String server;
    private final Linger linger;
    private final Duration patience;
    private final AtomicLong tripsDone = new AtomicLong();

    /**
     * When lingering ends.
     *
     * @param gap nothing has come for this long, as when every caller is already waiting
     * @param enough so many are waiting, or went in the last batch
     */
    public record Linger(Duration longest, Duration gap, int enough) {
        public static Linger upTo(long millis) {
            return new Linger(Duration.ofMillis(millis), Duration.ofMillis(millis), MAX_GROUP / 2);
        }
    }

    private record Request<I, O>(I input, CompletableFuture<O> result) {}

    /**
     * @param server what is called, as an error should name it
     * @param lanes how many trips may be under way at once
     * @param trip gives one output for each input, in order; an exception fails the whole group
     */
    public Batcher(String server, int lanes, Function<List<I>, List<O>> trip) {
        this(server, Linger.upTo(0), Collections.nCopies(lanes, trip));
    }

    /** One lane for each trip. */
    public Batcher(String server, Linger linger, List<Function<List<I>, List<O>>> trips) {
        this(server, linger, PATIENCE, trips);
    }

    Batcher(String server, Linger linger, Duration patience, List<Function<List<I>, List<O>>> trips) {
        this.patience = patience;
        this.linger = linger;
        this.server = server;
        trips.forEach(
                trip -> Thread.ofPlatform().daemon().name(server + "-batcher").start(() -> serve(trip)));
    }

    public O call(I input) {
        return callAll(List.of(input)).getFirst();
    }

    /** As {@link #callAll}, but under a light load it cuts the lingering short. For callers that come in groups, having just shared another batch. */
    public List<O> callAllPromptly(List<I> inputs) {
        promptCalls.release();
        return callAll(inputs);
    }

    /** Ends in {@link Unavailable} unless every input was answered. Inputs not yet begun are then dropped. */
    public List<O> callAll(List<I> inputs) {
        List<Request<I, O>> requests = inputs.stream()
                .map(input -> new Request<I, O>(input, new CompletableFuture<>()))
                .toList();
        waiting.addAll(requests);
        try {
            var outputs = new ArrayList<O>(requests.size());
            for (Request<I, O> request : requests) {
                outputs.add(await(request));
            }
            return outputs;
        } catch (ExecutionException | TimeoutException e) {
            requests.forEach(request -> request.result().cancel(false));
            waiting.removeIf(request -> request.result().isDone());
            if (e.getCause() instanceof CodecConfigurationException
                    || e.getCause() instanceof BSONException
                    || e.getCause() instanceof MappingException
                    || e.getCause() instanceof MappingInstantiationException
                    || e.getCause() instanceof ConversionException) {
                throw new BadData("A document in " + server + " cannot be decoded ("
                        + e.getCause().getClass().getSimpleName() + ").");
            }
            throw Unavailable.server(server, requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        }
    }

    /** Gives up on a server that has stopped, not on one that is slow: repeating work would only slow it further. */
    private O await(Request<I, O> request) throws ExecutionException, InterruptedException, TimeoutException {
        while (true) {
            long seen = tripsDone.get();
            try {
                return request.result().get(patience.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (tripsDone.get() == seen) {
                    throw e;
                }
            }
        }
    }

    private void serve(Function<List<I>, List<O>> trip) {
        try {
            int most = MAX_GROUP;
            while (true) {
                var group = new ArrayList<Request<I, O>>();
                group.add(waiting.take());
                promptCalls.drainPermits();
                waiting.drainTo(group, most - 1);
                long start = System.nanoTime();
                Runnable answers = travel(group, trip);
                long took = System.nanoTime() - start;
                // Counted before the answers, which may bring the same caller back.
                int others = waiting.size();
                answers.run();
                most = Math.clamp(took > LONG_TRIP.toNanos() ? most / 2 : most + most / 4, MAX_GROUP / 10, MAX_GROUP);
                if (group.size() + others > 1 && group.size() < linger.enough()) {
                    linger(Math.min(linger.longest().toNanos(), LINGER_IN_TRIPS * took), group.size() <= LIGHT_LOAD);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void linger(long nanos, boolean lightLoad) throws InterruptedException {
        long end = System.nanoTime() + nanos;
        int seen = -1;
        while (waiting.size() > seen && waiting.size() < linger.enough() && end - System.nanoTime() > 0) {
            seen = waiting.size();
            long pause = Math.min(linger.gap().toNanos(), end - System.nanoTime());
            if (!lightLoad) {
                TimeUnit.NANOSECONDS.sleep(pause);
            } else if (promptCalls.tryAcquire(pause, TimeUnit.NANOSECONDS)) {
                Thread.sleep(PROMPT_LINGER);
                return;
            }
        }
    }

    /** Makes the trip, and gives what answers its callers. */
    private Runnable travel(List<Request<I, O>> group, Function<List<I>, List<O>> trip) {
        try {
            List<O> outputs = trip.apply(group.stream().map(Request::input).toList());
            tripsDone.incrementAndGet();
            return () -> IntStream.range(0, group.size())
                    .forEach(i -> group.get(i).result().complete(outputs.get(i)));
        } catch (RuntimeException e) {
            return () -> group.forEach(request -> request.result().completeExceptionally(e));
        }
    }
}
