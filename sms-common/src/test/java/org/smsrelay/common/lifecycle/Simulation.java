package org.smsrelay.common.lifecycle;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.smsrelay.common.engine.Engine;
import org.smsrelay.common.index.Due;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Mode;
import org.smsrelay.common.message.Terms;
import org.smsrelay.common.work.Unavailable;

/**
 * One message and the real engine among faults: a broker that reorders, duplicates and loses jobs, workers that die or stall
 * at any call, a clock that jumps, and platforms and phones that fail in every way. It keeps its own record of what really
 * reached the recipient, and throws as soon as a promise is broken.
 */
final class Simulation {
    private static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1;

        Crash() {
            super(null, null, false, false);
        }
    }

    private record PhoneTask(Holder holder, int attempt, Instant deadline) {}

    private static final List<Outcome.Failure> FAILURES = List.of(
            new Outcome.TryLater("busy", false),
            new Outcome.TryLater("slow", true),
            new Outcome.ChannelFailure("key", Outcome.Scope.PLATFORM),
            new Outcome.ChannelFailure("param", Outcome.Scope.MESSAGE),
            new Outcome.ChannelFailure("all dead", Outcome.Scope.DELIVERY),
            new Outcome.Unreachable("dead"),
            new Outcome.NotAllowed("stop"));

    final Story story;
    boolean sweeps = true;
    int lapsedClaims;

    private final Random random;
    private final FaultyBackends backends;
    private final Engine engine;
    private final List<Command.Report> receipts = new ArrayList<>();
    private final List<PhoneTask> onPhones = new ArrayList<>();
    private final Map<List<Object>, Command.PhoneReport> journals = new LinkedHashMap<>();
    private int checkedEvents;
    private int stalledWorkers;
    private int installation;
    private int writers;
    private boolean reached;

    Simulation(long seed, Function<Story, FaultyBackends> backendsFor) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.story = new Story(any(List.of(Kind.values())), Duration.ofSeconds(any(List.of(0, 0, 3, 600))), null);
        story.platforms = List.of("aliyun", "tencent");
        story.optOut = random.nextInt(8) == 0 ? any(List.of(OptOut.values())) : null;
        story.marketingHours = DailyHours.of(any(List.of("08:00-21:00", "08:00-08:02", "08:05-21:00")));
        backends = backendsFor.apply(story);
        backends.jobs.add(new Effect.Send(0, Story.START));
        var clock = ((InstantSource) () -> story.now).withZone(ZoneOffset.UTC);
        engine = new Engine(
                backends,
                backends,
                backends,
                message -> story.policy(),
                message -> false,
                List.of((before, event) -> check(event)),
                clock);
    }

    void run(int steps) {
        backends.disturbance = this::disturb;
        IntStream.range(0, steps).forEach(i -> step());
        backends.disturbance = () -> {};
        calmDown();
        Status end = story.status();
        check(
                end.isFinal() || (story.history.sequence() > 0 && story.last().waitingFor() == WaitingFor.REVIEW),
                "lost");
        check(
                story.history.events().stream()
                        .dropWhile(event -> event.message() == null)
                        .allMatch(event -> backends.indexed.contains(event.sequence())),
                "an event was never announced");
        check(
                !reached
                        || EnumSet.of(Status.SENT, Status.DELIVERED, Status.UNKNOWN)
                                .contains(end),
                "reached the recipient, but is " + end);
    }

    private void step() {
        try {
            switch ((Integer) random.nextInt(100)) {
                case Integer n when n < 28 -> deliver();
                case Integer n when n < 40 -> writeIndex();
                case Integer n when n < 48 -> sweep();
                case Integer n when n < 51 -> duplicate();
                case Integer n when n < 53 -> loseJobs();
                case Integer n
                when n < 66 ->
                    story.after(
                            Duration.ofMillis(any(List.of(1, 500, 1000, 1000, 3000, 3000, 10_000, 30_000, 200_000))));
                case Integer n when n < 71 -> pushAReceipt();
                case Integer n when n < 93 -> usePhone();
                case Integer n when n < 98 -> changeTheChannels();
                default -> stepIn();
            }
        } catch (Crash | Unavailable e) {
            backends.unwritten.removeIf(change -> e instanceof Crash && random.nextBoolean());
        }
    }

    /** While one worker stalls, the rest of the world goes on, its own delivery's copy included. */
    private void disturb() {
        int luck = random.nextInt(100);
        if (luck < 4) {
            throw new Crash();
        }
        if (luck < 7) {
            throw Unavailable.server("MongoDB", null);
        }
        if (luck < 25 && stalledWorkers < 2) {
            stalledWorkers++;
            IntStream.range(0, random.nextInt(12)).forEach(i -> step());
            stalledWorkers--;
        }
    }

    /** No more faults, and no help from any phone or person: the timers and the sweep must bring it to an end. */
    private void calmDown() {
        while (!backends.jobs.isEmpty()
                || !backends.unwritten.isEmpty()
                || (sweeps && (backends.due != null || checkedEvents < story.history.sequence()))) {
            story.after(Duration.between(Story.START, story.now).dividedBy(4).plusSeconds(1));
            check(story.now.isBefore(Story.START.plus(Duration.ofDays(60))), "never comes to rest");
            while (deliver()) {
                writeIndex();
            }
            List.copyOf(backends.unwritten).forEach(backends::write);
            sweep();
            List.copyOf(backends.unwritten).forEach(backends::write);
        }
    }

    /** A job leaves the broker when it is acknowledged, so it can be delivered again meanwhile, and after a crash. */
    private boolean deliver() {
        var due = backends.jobs.stream()
                .filter(job -> !job.at().isAfter(story.now))
                .toList();
        if (due.isEmpty()) {
            return false;
        }
        Effect job = any(due);
        switch (job) {
            case Effect.Send send -> send(send.sequence());
            case Effect.Wake wake -> apply(new Command.Wake(wake.sequence()));
            case Effect.Query query -> {
                var steps =
                        new ArrayList<>(List.of(new Engine.Step(story.history, new Command.NoNews(query.sequence()))));
                if (!receipts.isEmpty() && random.nextBoolean()) {
                    steps.addFirst(new Engine.Step(story.history, receipts.getLast()));
                }
                engine.apply(steps);
            }
            default -> throw new AssertionError(job);
        }
        backends.jobs.remove(job);
        return true;
    }

    private void send(int sequence) {
        Message carried = sequence == 0 ? story.message : null;
        var result = apply(
                sequence == 0 ? History.empty(story.message.id()) : story.history,
                new Command.Due(sequence, carried, "", false, null, null));
        while (result.decision() instanceof Decision.NeedsPermit(String platform)) {
            String writer = "w" + writers++;
            Mode mode = story.mode;
            result = applyUntilAvailable(
                    result.history(),
                    new Command.Due(
                            sequence, carried, writer, false, story.optOut, new SendPermit(platform, false, null)));
            if (result.history().isClaimedBy(writer)) {
                check(mode == story.message.mode(), "given to a platform of another mode");
                apply(result.history(), call(result.history()));
            } else if (result.history().awaitsAnswerFrom(writer)) {
                lapsedClaims++;
                apply(result.history(), new Command.NotCalled(result.history().attempt()));
            }
        }
    }

    private void writeIndex() {
        if (!backends.unwritten.isEmpty()) {
            backends.write(any(backends.unwritten));
        }
    }

    /** Each event is checked once, and an overdue or held message is taken up. The dispatcher's sweeps do so in bulk. */
    private void sweep() {
        if (!sweeps) {
            return;
        }
        History seen = story.history;
        int stored = seen.sequence();
        IntStream.rangeClosed(checkedEvents + 1, stored)
                .filter(sequence -> !backends.indexed.contains(sequence))
                .findFirst()
                .ifPresent(this::recover);
        checkedEvents = Math.max(checkedEvents, stored);
        Due due = backends.due;
        int sequence = backends.indexedSequence;
        if (due == null) {
            return;
        }
        boolean overdue = !due.at().isAfter(story.now);
        if (due.group().startsWith("JOB")) {
            if (overdue) {
                recover(sequence + 1);
            }
        } else if (overdue || !Lifecycle.staysHeld(story.history, story.policy(), story.now)) {
            backends.due = new Due("JOB", story.now.plus(Due.GRACE));
            backends.jobs.add(
                    due.group().startsWith("PHONE")
                            ? new Effect.Wake(sequence, story.now)
                            : new Effect.Send(sequence, story.now));
        }
    }

    private void recover(int firstMissing) {
        engine.recover(Map.of(story.message.id(), firstMissing));
        List.copyOf(backends.unwritten).forEach(backends::write);
    }

    /** A message that has no event yet lives in the broker alone, so its first hop is spared. */
    private void loseJobs() {
        backends.jobs.removeIf(job -> story.history.message().isPresent());
    }

    /** A copy of any job so far, and a timer that runs out early, as on a machine whose clock is ahead. */
    private void duplicate() {
        int sequence = random.nextInt(story.history.sequence() + 1);
        var effects = sequence == 0
                ? List.<Effect>of(new Effect.Send(0, story.now))
                : Effect.following(story.history.events().get(sequence - 1));
        for (Effect effect : effects) {
            switch (effect) {
                case Effect.Send send -> backends.jobs.add(new Effect.Send(sequence, story.now));
                case Effect.Wake wake -> backends.jobs.add(new Effect.Wake(sequence, story.now));
                case Effect.Query query -> backends.jobs.add(query);
                default -> {}
            }
        }
    }

    private Engine.Result apply(Command command) {
        return engine.apply(story.message.id(), command);
    }

    private Engine.Result apply(History known, Command command) {
        return engine.apply(List.of(new Engine.Step(known, command))).getFirst();
    }

    /** The first try may have been stored all the same, and the world goes on between tries. */
    private Engine.Result applyUntilAvailable(History known, Command command) {
        while (true) {
            try {
                return apply(known, command);
            } catch (Unavailable outage) {
                story.after(Duration.ofSeconds(any(List.of(1, 60))));
                sweep();
                deliver();
            }
        }
    }

    private Command call(History claimed) {
        int attempt = claimed.attempt();
        if (!story.now.isBefore(Lifecycle.mustLeaveBefore(claimed, Story.TIMEOUT))) {
            return new Command.NotCalled(attempt);
        }
        goesOut();
        int luck = random.nextInt(10);
        if (luck < 6) {
            return new Command.Answer(attempt, luck < 5 ? any(FAILURES) : new Outcome.Unknown("lost on the way there"));
        }
        reached = random.nextBoolean();
        var platform = claimed.last().channel();
        receipts.add(new Command.Report(platform, attempt, new Receipt.Pending()));
        receipts.add(new Command.Report(
                platform,
                attempt,
                random.nextInt(8) == 0
                        ? new Receipt.Unclear("?")
                        : reached ? new Receipt.Delivered("OK") : new Receipt.Failed(any(FAILURES))));
        return new Command.Answer(
                attempt, luck < 9 ? new Outcome.Accepted("biz") : new Outcome.Unknown("lost on the way back"));
    }

    private void usePhone() {
        switch (random.nextInt(3)) {
            case 0 -> poll();
            case 1 -> useRadio();
            default -> {
                if (!journals.isEmpty()) {
                    apply(any(List.copyOf(journals.values())));
                }
            }
        }
    }

    private void poll() {
        installation += random.nextInt(10) == 0 ? 1 : 0;
        var holder = new Holder(any(List.of("a", "b")), "install-" + installation);
        var mode = random.nextInt(10) == 0 ? Mode.SANDBOX : Mode.LIVE;
        int sequence = story.history.sequence();
        if (!backends.offered || story.status() != Status.PHONE_PENDING) {
            return;
        }
        var result = apply(Optional.ofNullable(story.optOut)
                .flatMap(optOut -> optOut.bars(story.message.content().kind()))
                .<Command>map(reason -> new Command.Bar(sequence, reason, null))
                .orElse(new Command.Lease(sequence, holder, mode)));
        if (result.decision() instanceof Decision.Append(var lease, var effects)
                && lease.status() == Status.PHONE_LEASED) {
            check(
                    mode == story.message.mode() && story.message.suits(Message.PHONE),
                    "given to a phone that may not have it");
            if (random.nextInt(4) > 0) {
                onPhones.add(new PhoneTask(
                        holder,
                        lease.attempt(),
                        Collections.min(List.of(
                                lease.wakeAt(),
                                result.history().message().orElseThrow().terms().expiresAt()))));
            }
        }
    }

    /** A journal keeps one installation from sending a task twice, and knows nothing of any other. */
    private void useRadio() {
        if (onPhones.isEmpty()) {
            return;
        }
        var task = onPhones.remove(random.nextInt(onPhones.size()));
        journals.computeIfAbsent(List.of(task.holder(), task.attempt()), unused -> {
            var outcome =
                    story.now.isBefore(task.deadline()) ? any(List.of(PhoneOutcome.values())) : PhoneOutcome.NOT_SENT;
            if (outcome != PhoneOutcome.NOT_SENT) {
                goesOut();
                reached = outcome != PhoneOutcome.FAILED;
            }
            return new Command.PhoneReport(task.holder().phoneId(), task.attempt(), outcome, null);
        });
    }

    private void pushAReceipt() {
        if (!receipts.isEmpty()) {
            apply(any(receipts));
        }
    }

    private void stepIn() {
        if (story.status() == Status.UNKNOWN && stalledWorkers == 0 && onPhones.isEmpty()) {
            // A person judges by what is true at that moment.
            backends.disturbance = () -> {};
            apply(new Command.Resolve(reached));
            backends.disturbance = this::disturb;
        } else if (random.nextInt(4) == 0) {
            apply(new Command.Cancel());
        } else {
            apply(new Command.Reschedule(story.now.plusSeconds(any(List.of(0, 2, 40, 900))), null, null));
        }
    }

    private void changeTheChannels() {
        story.platformOn = random.nextInt(6) > 0;
        story.fallbackOn = random.nextInt(6) > 0;
        story.phonePaired = random.nextInt(6) > 0;
        story.broken = any(List.of(Set.of(), Set.of(), Set.of("aliyun"), Set.of("aliyun", "tencent")));
        story.recoveredAt = random.nextBoolean() ? story.now : null;
        story.mode = random.nextInt(8) == 0 ? Mode.SANDBOX : Mode.LIVE;
    }

    private void goesOut() {
        Terms terms = story.history.message().orElseThrow().terms();
        check(story.optOut == null || (story.optOut == OptOut.MARKETING && !isMarketing()), "sent against an opt-out");
        check(!reached, "sent twice");
        check(
                story.history
                        .latest(event -> event.status() == Status.CANCELLED)
                        .isEmpty(),
                "sent after it was cancelled");
        check(!story.now.isBefore(terms.sendAt()), "sent early");
        check(story.now.isBefore(terms.expiresAt()), "sent stale");
    }

    private void check(Event event) {
        check(event.status().isFinal() == (event.waitingFor() == null), "does not say what it waits for");
        check(
                event.reason() != null
                        || !EnumSet.of(Status.FAILED, Status.EXPIRED, Status.UNKNOWN)
                                .contains(event.status()),
                "gives no reason");
        int second = event.at().atZone(Story.ZONE).toLocalTime().toSecondOfDay();
        check(
                event.status() != Status.SENDING
                        || !isMarketing()
                        || (second >= story.marketingHours.from() && second < story.marketingHours.until()),
                "marketing outside its hours");
    }

    private boolean isMarketing() {
        return story.message.content().kind() == Kind.MARKETING;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void check(boolean promise, String otherwise) {
        if (!promise) {
            throw new AssertionError(otherwise + ": "
                    + story.history.events().stream().map(Event::status).toList());
        }
    }
}
