package org.smsrelay.dispatcher.receipt;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Receipt;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.log.Transitions;
import org.smsrelay.dispatcher.platform.Lookup;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.Platforms;
import org.springframework.stereotype.Component;

/** Consumes {@code sms.receipts}, on threads of its own, so that slow queries never hold up a send. */
@Component
final class ReceiptPolling {
    private static final Logger LOG = LoggerFactory.getLogger(ReceiptPolling.class);
    private static final int QUERIES_IN_FLIGHT = 32;

    private final Executor threads = Executors.newFixedThreadPool(
            QUERIES_IN_FLIGHT, Thread.ofPlatform().daemon().name("receipts-", 0).factory());
    private final MessageLog log;
    private final Transitions transitions;
    private final Platforms platforms;
    private final Receipts receipts;

    ReceiptPolling(
            MessageLog log, Transitions transitions, Platforms platforms, Receipts receipts, Consumers consumers) {
        this.log = log;
        this.transitions = transitions;
        this.platforms = platforms;
        this.receipts = receipts;
        consumers.onJob(Topology.RECEIPTS, Job.Query.class, QUERIES_IN_FLIGHT, this::onQuery);
    }

    private void onQuery(Job.Query job, boolean redelivered) {
        History history = log.loadThrough(job.id(), job.sequence());
        Optional<Command.Report> report = history.sequence() == job.sequence() ? ask(history) : Optional.empty();
        if (report.isPresent()) {
            Transitions.Result result = receipts.apply(history, report.get(), redelivered);
            if (result.history().sequence() > job.sequence()) {
                return;
            }
        }
        transitions.consume(history, new Command.NoNews(job.sequence()), redelivered);
    }

    private Optional<Command.Report> ask(History history) {
        Event claim = history.handover().orElseThrow();
        String name = requireNonNull(claim.channel());
        var lookup = new Lookup(
                history.outId(),
                history.message().orElseThrow().to(),
                claim.at(),
                history.latest(event -> event.attempt() == claim.attempt() && event.receiptId() != null)
                        .map(Event::receiptId)
                        .orElse(null));
        Optional<Receipt> receipt = platforms
                .named(name)
                .flatMap(platform -> CompletableFuture.supplyAsync(() -> query(platform, lookup), threads)
                        .join());

        return receipt.map(found -> new Command.Report(name, claim.attempt(), found));
    }

    private static Optional<Receipt> query(Platform platform, Lookup lookup) {
        try {
            return platform.query(lookup);
        } catch (RuntimeException e) {
            LOG.warn("Asking {} failed with {}", platform.name(), e.getClass().getSimpleName());
            return Optional.empty();
        }
    }
}
