package org.smsrelay.common.engine;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.lifecycle.Command;
import org.smsrelay.common.lifecycle.Decision;
import org.smsrelay.common.lifecycle.Effect;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Lifecycle;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.text.Phrase;
import org.smsrelay.common.work.Unavailable;

/**
 * Decides, appends and publishes, for a list of messages at once. Every change to a message, in every service, goes
 * through here.
 *
 * <p>Only the append has to succeed. Whatever a crash or an outage cuts short after it is left to {@link #recover}.
 */
public final class Engine {
    private final MessageStore store;
    private final JobQueue jobs;
    private final ChangeFeed feed;
    private final Policies policies;
    private final Predicate<Message> erased;
    private final List<AppendObserver> observers;
    private final Clock clock;

    /** @param known the history as far as the caller knows it; if it is out of date, the append fails and it is reloaded */
    public record Step(History known, Command command) {}

    /** A decision, and the history that it left. */
    public record Result(Decision decision, History history) {
        public boolean appended() {
            return decision instanceof Decision.Append;
        }

        /** The history, unless the command was refused. */
        public History orConflict() {
            if (decision instanceof Decision.Refuse(Decision.Objection why)) {
                throw switch (why) {
                    case NOT_UNKNOWN -> ErrorCode.NOT_UNKNOWN.refusal(history.status());
                    case TOO_LATE_TO_CANCEL -> ErrorCode.TOO_LATE_TO_CANCEL.refusal(history.status());
                    case TOO_LATE_TO_MOVE -> ErrorCode.TOO_LATE_TO_MOVE.refusal(history.status());
                    case CODE_NOT_MOVED -> ErrorCode.CODE_NOT_MOVED.refusal();
                    case MOVED_TOO_OFTEN -> ErrorCode.MOVED_TOO_OFTEN.refusal();
                    case MOVED_MEANWHILE -> ErrorCode.CHANGED_MEANWHILE.refusal();
                    case MAY_HAVE_GONE -> ErrorCode.MAY_HAVE_GONE.refusal();
                    case RESEND_RUNNING, ERASED ->
                        ErrorCode.CANNOT_RESEND.refusal().because(Phrase.of("noResend." + Json.name(why)));
                    case NOT_ON_OFFER -> ErrorCode.NOT_ON_OFFER.refusal();
                };
            }
            return history;
        }
    }

    /** @param erased whether a message's recipient has been erased since it was accepted */
    public Engine(
            MessageStore store,
            JobQueue jobs,
            ChangeFeed feed,
            Policies policies,
            Predicate<Message> erased,
            List<AppendObserver> observers,
            Clock clock) {
        this.store = store;
        this.jobs = jobs;
        this.feed = feed;
        this.policies = policies;
        this.erased = erased;
        this.observers = observers;
        this.clock = clock;
    }

    public Result apply(String id, Command command) {
        return applyToAll(List.of(id), command).getFirst();
    }

    public List<Result> applyToAll(List<String> ids, Command command) {
        return apply(store.loadAll(ids).stream()
                .map(history -> new Step(history, command))
                .toList());
    }

    /**
     * Gives a result for each step. Steps for the same message are taken in order. After {@link Unavailable} the same
     * steps can safely be applied again.
     */
    public List<Result> apply(List<Step> steps) {
        var latest = new HashMap<String, History>();
        steps.forEach(step -> latest.putIfAbsent(step.known().id(), step.known()));
        var results = new TreeMap<Integer, Result>();
        while (results.size() < steps.size()) {
            round(steps, latest, results);
        }
        return List.copyOf(results.values());
    }

    /** What the step would come to now. Nothing is stored. */
    public Decision preview(Step step) {
        return decide(step.known(), step.command(), clock.instant());
    }

    /**
     * Does again what follows from events whose writer may not have got that far, or whose jobs were lost. If they were
     * only slow, the log's lock drops the copies.
     *
     * @param firstMissing for each message id, the first event that the index lacks
     * @return the histories, in the order of the map
     */
    public List<History> recover(Map<String, Integer> firstMissing) {
        List<History> histories = store.loadLatest(List.copyOf(firstMissing.keySet()));
        publish(histories.stream()
                .filter(history -> history.message().isPresent())
                .map(history -> redo(history, requireNonNull(firstMissing.get(history.id()))))
                .toList());
        return histories;
    }

    /** Decides the next step of each message, and appends their events in one go. */
    private void round(List<Step> steps, Map<String, History> latest, Map<Integer, Result> results) {
        Instant now = clock.instant();
        var begun = new HashSet<String>();
        var decided = new LinkedHashMap<Integer, Result>();
        var events = new ArrayList<MessageStore.NewEvent>();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (!results.containsKey(i) && begun.add(step.known().id())) {
                History history = requireNonNull(latest.get(step.known().id()));
                Decision decision = decide(history, step.command(), now);
                decided.put(i, new Result(decision, history));
                if (decision instanceof Decision.Append append) {
                    boolean urgent = Lifecycle.messageOf(history, step.command())
                            .filter(Message::isUrgent)
                            .isPresent();
                    events.add(new MessageStore.NewEvent(history, append.event(), urgent));
                }
            }
        }
        Iterator<Boolean> stored = store.append(events).iterator();
        var changes = new ArrayList<Change>();
        var outdated = new ArrayList<String>();
        decided.forEach((i, result) -> {
            if (result.appended() && !stored.next()) {
                outdated.add(result.history().id());
                return;
            }
            History after = conclude(result, changes::add);
            latest.put(after.id(), after);
            results.put(i, new Result(result.decision(), after));
        });
        try {
            publish(changes);
        } catch (Unavailable leftToTheSweep) {
            // The events are safe, and the index lacks them.
        }
        store.loadAll(outdated).forEach(history -> latest.put(history.id(), history));
    }

    private Decision decide(History history, Command command, Instant now) {
        Message message = Lifecycle.messageOf(history, command).orElse(null);
        return message != null && erased.test(message)
                ? Lifecycle.decideErased(history, command, policies.of(message), now)
                : Lifecycle.decide(history, command, policies.of(message), now);
    }

    /** Gives the history after a decision that stands, and passes on any change that it made. */
    private History conclude(Result result, Consumer<Change> changes) {
        History before = result.history();
        if (result.decision() instanceof Decision.Keep(List<Effect> effects) && !effects.isEmpty()) {
            changes.accept(new Change(before, before.sequence() + 1, effects));
        }
        if (!(result.decision() instanceof Decision.Append(Event event, List<Effect> effects))) {
            return before;
        }
        observers.forEach(observer -> observer.appended(before, event));
        History after = before.plus(event);
        // A claim is passed on with the event after it, and so is a cancel that overtook its message.
        if (event.status() != Status.SENDING && after.message().isPresent()) {
            boolean withTheLast = before.status() == Status.SENDING
                    || (before.sequence() > 0 && before.message().isEmpty());
            changes.accept(new Change(after, withTheLast ? before.sequence() : after.sequence(), effects));
        }
        return after;
    }

    /** A resend has to start whatever became of the first message since. Other effects end with the next event. */
    private static Change redo(History history, int from) {
        return new Change(
                history,
                Math.min(from, history.sequence() + 1),
                history.events().stream()
                        .filter(event -> event.sequence() == history.sequence()
                                || (event.sequence() >= from && event.resend() != null))
                        .flatMap(event -> Effect.following(event).stream())
                        .toList());
    }

    private void publish(List<Change> changes) {
        jobs.submit(changes.stream()
                .flatMap(change -> change.effects().stream()
                        .filter(effect -> !(effect instanceof Effect.Query || effect instanceof Effect.Rest))
                        .map(effect -> new JobQueue.Entry(change.history(), effect)))
                .toList());
        feed.add(changes);
    }
}
