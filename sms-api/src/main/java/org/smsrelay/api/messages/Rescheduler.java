package org.smsrelay.api.messages;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.smsrelay.api.budgets.Budgets;
import org.smsrelay.common.engine.Engine;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Decision;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.message.BudgetShare;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.teams.SenderTeams;
import org.smsrelay.common.work.Retry;
import org.springframework.stereotype.Component;

/** Moves a message, and its share of a budget with it. After a crash in between, both months hold the share. */
@Component
final class Rescheduler {
    private static final int LOOKS = 10;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

    private final MessageLog log;
    private final Engine engine;
    private final Budgets budgets;
    private final SenderTeams senders;

    Rescheduler(MessageLog log, Engine engine, Budgets budgets, SenderTeams senders) {
        this.log = log;
        this.engine = engine;
        this.budgets = budgets;
        this.senders = senders;
    }

    History move(String id, Instant sendAt) {
        History history = awaitLogged(id);
        Message message = history.message().orElseThrow(() -> ErrorCode.TOO_LATE_TO_MOVE.refusal(history.status()));
        BudgetShare before = message.origin().reserved();
        BudgetShare after = budgets.shareAt(
                message, senders.teamOf(message.origin().sender()).orElse(null), sendAt);
        var step = new Engine.Step(history, new Command.Reschedule(sendAt, before, after));
        boolean changesBudget = !Objects.equals(before, after);
        Decision foreseen = engine.preview(step);
        if (!(foreseen instanceof Decision.Append)) {
            return new Engine.Result(foreseen, history).orConflict();
        }
        if (changesBudget) {
            budgets.take(after);
        }
        Engine.Result result = engine.apply(List.of(step)).getFirst();
        if (changesBudget) {
            budgets.giveBack(result.appended() ? before : after);
        }
        return result.orConflict();
    }

    /** On its first hop, the broker alone knows the message. */
    private History awaitLogged(String id) {
        for (int look = 0; look < LOOKS; look++) {
            History history = log.load(id);
            if (history.sequence() > 0) {
                return history;
            }
            Retry.sleep(BETWEEN_LOOKS);
        }
        throw ErrorCode.NOT_RECORDED_YET.refusal().retryAfter(Duration.ofSeconds(2));
    }
}
