package org.smsrelay.dispatcher.receipt;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.engine.Engine;
import org.smsrelay.common.index.MessageIndex;
import org.smsrelay.common.index.MessageSummary;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Receipt;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.message.AttemptId;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.numbers.OptOuts;
import org.smsrelay.dispatcher.health.ReceiptMonitor;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.Platforms;
import org.smsrelay.dispatcher.platform.PushFormat;
import org.smsrelay.dispatcher.platform.PushedReport;
import org.smsrelay.dispatcher.platform.line.Line;
import org.smsrelay.dispatcher.platform.line.PartReceipt;
import org.smsrelay.dispatcher.reply.ReplyIntake;
import org.springframework.stereotype.Component;

/** Consumes {@code sms.pushes}: finds the attempt that a pushed report is about, by an id and the number together. A reply goes to {@link ReplyIntake}. */
@Component
final class PushMatching {
    private static final Logger LOG = LoggerFactory.getLogger(PushMatching.class);

    private static final int PREFETCH = 200;

    /** A report can overtake the answer that names it. After 1 + 2 + 4 + 8 + 16 seconds it is left to polling. */
    private static final int RETRIES = 5;

    /** With no polling to fall back on: 511 seconds, which is longer than any answer is awaited. */
    private static final int RETRIES_UNPOLLED = 9;

    private static final Duration INDEX_PAUSE = Duration.ofSeconds(30);
    private static final Duration DOUBT_PAUSE = Duration.ofSeconds(5);

    /** Carriers report within three days. */
    static final Duration OLDEST = Duration.ofDays(4);

    private static final int MESSAGES_SEARCHED = 100;

    private final MessageLog log;
    private final MessageIndex current;
    private final Platforms platforms;
    private final ReceiptMonitor monitor;
    private final PartMatching parts;
    private final Engine engine;
    private final OptOuts optOuts;
    private final Publisher publisher;
    private final WaitingPushes waiting;
    private final Clock clock;
    private final Dispatchers dispatchers;
    private final ReplyIntake replies;

    private record Attempt(History history, int number) {}

    PushMatching(
            MessageLog log,
            MessageIndex current,
            Platforms platforms,
            ReceiptMonitor monitor,
            PartMatching parts,
            Engine engine,
            OptOuts optOuts,
            Publisher publisher,
            WaitingPushes waiting,
            Clock clock,
            Consumers consumers,
            Dispatchers dispatchers,
            ReplyIntake replies) {
        this.replies = replies;
        this.dispatchers = dispatchers;
        this.log = log;
        this.current = current;
        this.platforms = platforms;
        this.monitor = monitor;
        this.parts = parts;
        this.engine = engine;
        this.optOuts = optOuts;
        this.publisher = publisher;
        this.waiting = waiting;
        this.clock = clock;
        consumers.onMessage(
                Topology.PUSHES, PREFETCH, delivery -> onPush(Json.MAPPER.readValue(delivery.getBody(), Push.class)));
    }

    private void onPush(Push push) {
        if (push.stop() != null) {
            optOuts.addReply(push.stop(), push.platform(), clock.instant());
            return;
        }
        if (push.reply() != null) {
            replies.take(push.platform(), push.reply(), push.misses() > 0)
                    .ifPresent(wait -> repeatAfter(wait, push.missed()));
            return;
        }
        if (push.parts() != null) {
            onParts(push, push.parts());
            return;
        }
        PushedReport report = requireNonNull(push.report());
        if (!report.outId().isEmpty() && !MessageIds.isCall(report.outId())) {
            // An attempt is in the log before its call, so a miss here is another program's message.
            byOutId(report).ifPresent(attempt -> apply(push, report, attempt));
        } else {
            byReceiptId(push.platform(), report)
                    .ifPresentOrElse(attempt -> apply(push, report, attempt), () -> retry(push));
        }
    }

    private void onParts(Push push, List<PartReceipt> receipts) {
        // Another dispatcher may have the line, as while new settings are rolled out.
        PartMatching.Left left = platforms.named(push.platform()).orElse(null) instanceof Line line
                ? parts.apply(line, receipts)
                : new PartMatching.Left(receipts, List.of());
        if (!left.doubted().isEmpty()) {
            repeatAfter(DOUBT_PAUSE, Push.ofParts(push.platform(), left.doubted(), push.misses()));
        }
        if (!left.unmatched().isEmpty() && dispatchers.indexLag().compareTo(INDEX_PAUSE) > 0) {
            // The index may yet learn their ids, so this is no miss.
            repeatAfter(INDEX_PAUSE, Push.ofParts(push.platform(), left.unmatched(), push.misses()));
        } else if (!left.unmatched().isEmpty()
                && !retry(Push.ofParts(push.platform(), left.unmatched(), push.misses()))) {
            LOG.info(
                    "Dropping {} receipts of {} that no message awaits",
                    left.unmatched().size(),
                    push.platform());
        }
    }

    private Optional<Attempt> byOutId(PushedReport report) {
        return AttemptId.parse(report.outId())
                .map(id -> new Attempt(log.load(id.messageId()), id.attempt()))
                .filter(attempt -> attempt.history()
                        .message()
                        .filter(message -> report.numbers().contains(message.to()))
                        .isPresent());
    }

    private Optional<Attempt> byReceiptId(String platform, PushedReport report) {
        List<String> ids =
                current
                        .findReportCandidates(report.numbers(), clock.instant().minus(OLDEST), MESSAGES_SEARCHED)
                        .stream()
                        .map(MessageSummary::id)
                        .toList();
        return log.loadAll(ids).stream()
                .flatMap(history -> history
                        .latest(event -> platform.equals(event.channel())
                                && (report.receiptId().equals(event.receiptId())
                                        || report.outId().equals(event.call())))
                        .map(event -> new Attempt(history, event.attempt()))
                        .stream())
                .findFirst();
    }

    private void apply(Push push, PushedReport report, Attempt attempt) {
        PushFormat format =
                platforms.named(push.platform()).flatMap(Platform::pushFormat).orElse(null);
        if (format == null) {
            return;
        }
        Command.Report reviewed = monitor.review(
                attempt.history(), new Command.Report(push.platform(), attempt.number(), format.receiptOf(report)));
        engine.apply(List.of(new Engine.Step(attempt.history(), reviewed)));
        if (reviewed.receipt() instanceof Receipt.Pending && !isPolled(push)) {
            // The monitor has held a failure back, and no poll will bring it up again.
            repeatAfter(DOUBT_PAUSE, push);
        }
    }

    /** False if it has been tried often enough. */
    private boolean retry(Push push) {
        boolean again = push.misses() < (isPolled(push) ? RETRIES : RETRIES_UNPOLLED);
        if (again) {
            repeatAfter(Duration.ofSeconds(1L << push.misses()), push.missed());
        }
        return again;
    }

    private boolean isPolled(Push push) {
        return platforms.named(push.platform()).filter(Platform::canBeAsked).isPresent();
    }

    /** Only what polling would find again may wait in the broker. */
    private void repeatAfter(Duration delay, Push push) {
        Instant now = clock.instant();
        if (push.report() != null && isPolled(push)) {
            publisher.publish(List.of(push.at(now.plus(delay), now)));
        } else {
            waiting.add(push, now.plus(delay));
        }
    }
}
