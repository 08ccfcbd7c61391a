package org.smsrelay.common.index;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.engine.Change;
import org.smsrelay.common.engine.ChangeFeed;
import org.smsrelay.common.engine.JobQueue;
import org.smsrelay.common.lifecycle.Effect;
import org.smsrelay.common.lifecycle.EventRef;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.phones.PhoneOffers;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.common.work.Retry;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** The {@link ChangeFeed} of a service: one thread that takes its changes in batches. */
@Component
public final class Indexer implements ChangeFeed, SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Indexer.class);
    private static final int BATCH = 1000;
    private static final int HEAP_BYTES_PER_CHANGE = 8 * 1024;

    /** After a batch that was not full, it lingers for so many times as long as that took, so that batches grow. */
    private static final int LINGER_FACTOR = 4;

    /** A batch and its lingering together, so that a slow batch is not followed by a pause. */
    private static final Duration LONGEST_ROUND = Duration.ofSeconds(1);

    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(40);

    /** How long a request waits to see its own change in the lists. */
    private static final Duration REQUEST_LIMIT = Duration.ofSeconds(3);

    private final ChangeBuffer buffer;
    private final RecentlyIndexed recent = new RecentlyIndexed();
    private final PhoneOffers offers;
    private final JobQueue jobs;
    private final Announcer announcer;
    private final IndexWriter writer;
    private final List<Consumer<List<History>>> listeners = new CopyOnWriteArrayList<>();
    private final Thread thread = Thread.ofPlatform().daemon().name("indexer").unstarted(this::run);
    private volatile boolean running;

    Indexer(PhoneOffers offers, JobQueue jobs, Announcer announcer, IndexWriter writer, Clock clock) {
        this.buffer = new ChangeBuffer(
                (int) Math.min(1_000_000, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_CHANGE), clock);
        this.offers = offers;
        this.jobs = jobs;
        this.announcer = announcer;
        this.writer = writer;
    }

    @Override
    public void add(List<Change> changes) {
        if (!changes.isEmpty()) {
            buffer.add(changes);
        }
    }

    /** How long the oldest change has been waiting. */
    public Duration lag() {
        return buffer.lag();
    }

    /** Backpressure, for work that is not urgent to call before it changes so many messages. */
    public void awaitRoom(int messages) {
        buffer.awaitRoom(messages);
    }

    /** Waits a little for the changes made so far to be written, and says whether they are. */
    public boolean awaitWritten() {
        return buffer.awaitWritten(REQUEST_LIMIT);
    }

    /** The listener gets each batch once it is in the index. It must not wait for the indexer. */
    public void onIndexed(Consumer<List<History>> listener) {
        listeners.add(listener);
    }

    /** Those of the events that this process has not indexed lately. */
    public List<EventRef> notIndexedHere(List<EventRef> events) {
        return recent.others(events);
    }

    private void run() {
        try {
            while (true) {
                List<IndexEntry> batch = buffer.take(BATCH);
                long start = System.nanoTime();
                index(batch);
                buffer.done();
                if (batch.size() < BATCH) {
                    long took = System.nanoTime() - start;
                    TimeUnit.NANOSECONDS.sleep(Math.min(LONGEST_ROUND.toNanos() - took, LINGER_FACTOR * took));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void index(List<IndexEntry> batch) {
        List<History> histories = batch.stream().map(IndexEntry::history).toList();
        try {
            Retry.runUntilAvailable(() ->
                    offers.remove(batch.stream().flatMap(Indexer::endedOffers).toList()));
            Retry.runUntilAvailable(
                    () -> jobs.submit(batch.stream().flatMap(Indexer::queries).toList()));
            Retry.runUntilAvailable(() -> announcer.announce(batch));
            write(batch);
            batch.forEach(recent::add);
            listeners.forEach(listener -> Retry.runUntilAvailable(() -> listener.accept(histories)));
        } catch (CancellationException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.error(
                    "Indexing {} messages failed with {}",
                    batch.size(),
                    e.getClass().getName());
        }
    }

    /** One connection uses one of MongoDB's cores. A full batch means that the lists are behind, and only then takes a second. */
    private void write(List<IndexEntry> batch) {
        Parallel.map(ListUtils.partition(batch, batch.size() < BATCH ? BATCH : BATCH / 2), part -> {
            Retry.runUntilAvailable(() -> writer.write(part));
            return part;
        });
    }

    private static Stream<String> endedOffers(IndexEntry entry) {
        return entry.history().events().stream()
                .filter(event -> event.status() == Status.PHONE_PENDING
                        && entry.published().contains(event.sequence() + 1))
                .map(event -> PhoneOffers.keyOf(entry.history().id(), event.sequence()));
    }

    private static Stream<JobQueue.Entry> queries(IndexEntry entry) {
        return entry.latest().effects().stream()
                .filter(Effect.Query.class::isInstance)
                .map(query -> new JobQueue.Entry(entry.history(), query));
    }

    @Override
    public void start() {
        running = true;
        thread.start();
    }

    @Override
    public void stop() {
        running = false;
        if (!buffer.awaitWritten(DRAIN_LIMIT)) {
            LOG.warn("Stopping with changes that are not in the lists yet; a dispatcher will find them in the log");
        }
        thread.interrupt();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** It stops after the consumers and the web server, which feed it. */
    @Override
    public int getPhase() {
        return 0;
    }
}
