package org.smsrelay.tools.chaos;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.process.Waiting;
import tools.jackson.databind.json.JsonMapper;

/** The applications: they send at a steady pace, and go on trying until each request is accepted. */
final class Traffic {
    private static final int REQUESTS_IN_FLIGHT = 8;
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration GIVE_UP = Duration.ofMinutes(10);
    private static final Duration LONGEST_LIFE = Duration.ofSeconds(20);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(90);
    private static final int MOVE_WITHIN_MILLIS = 15_000;
    private static final int TRIES_TO_MOVE = 3;
    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(2);

    private final DrillSystem system;
    private final SplittableRandom seeds;
    private final Clock clock;
    private final TrafficGate gate;
    private final AtomicInteger numbers = new AtomicInteger();
    private final AtomicInteger turns = new AtomicInteger();
    private final Map<String, Integer> moves = new ConcurrentSkipListMap<>();
    private final AtomicInteger mismatches = new AtomicInteger();
    private final Collection<SentRequest> requests = new ConcurrentLinkedQueue<>();

    private volatile String teamKey = "";

    Traffic(DrillSystem system, long seed, Clock clock) {
        this.system = system;
        this.clock = clock;
        gate = new TrafficGate(clock);
        seeds = new SplittableRandom(seed);
    }

    /** Makes the team, with a budget that the drill does not use up. */
    void joinTeam() {
        system.api(0).post("/v1/teams", Map.of("name", "school", "monthlyBudget", "1000000"));
        teamKey = system.api(0)
                .post("/v1/keys", Map.of("name", "school-app", "team", "school"))
                .path("key")
                .asString();
    }

    ApiClient asTeam(int turn) {
        return system.api(turn, teamKey);
    }

    /** How many moves ended in each way: {@code moved}, a refusal's code, or {@code unanswered}. */
    Map<String, Integer> moves() {
        return new TreeMap<>(moves);
    }

    List<SentRequest> requests() {
        return List.copyOf(requests);
    }

    TrafficGate gate() {
        return gate;
    }

    /** How many repeats of a keyed request were answered with other ids than the first. */
    int mismatches() {
        return mismatches.get();
    }

    /** Each kind has senders of its own, so that one which a fault holds up does not stop the rest. */
    void send(int messages, Duration span) {
        var start = clock.instant();
        var longestDelay = Collections.min(List.of(span.dividedBy(4), LONGEST_DELAY));
        try (var tasks = new TaskGroup()) {
            for (var kind : TrafficKind.values()) {
                var sizes = kind.requests(messages);
                for (int first = 0; first < REQUESTS_IN_FLIGHT; first++) {
                    var mine = IntStream.iterate(first, i -> i < sizes.size(), i -> i + REQUESTS_IN_FLIGHT)
                            .toArray();
                    var random = nextRandom();
                    tasks.start(() -> {
                        for (int i : mine) {
                            Thread.sleep(Duration.between(
                                    clock.instant(),
                                    start.plus(gate.paused())
                                            .plus(span.multipliedBy(i).dividedBy(sizes.size()))));
                            send(kind, kind.templateOf(i), sizes.get(i), longestDelay, random);
                        }
                    });
                }
            }
            tasks.join();
        }
    }

    private synchronized SplittableRandom nextRandom() {
        return seeds.split();
    }

    /** Sends one more message, which goes by that line if it is working. */
    void sendBy(String line) throws InterruptedException {
        send(TrafficKind.IMMEDIATE, line, 1, Duration.ZERO, new SplittableRandom());
    }

    /** Sends a message that has arrived a second time, behind the judge's back. */
    void plantDouble() {
        Waiting.until(GIVE_UP, () -> anArrivedNumber().isPresent());
        var to = anArrivedNumber().orElseThrow(() -> new UserError("No message has arrived that could be sent again."));
        system.api(0).post("/v1/messages", body("notice", List.of(to)));
    }

    private Optional<String> anArrivedNumber() {
        return requests.stream()
                .filter(request -> request.kind() == TrafficKind.IMMEDIATE)
                .map(SentRequest::to)
                .filter(number -> system.inbox().of(number).size() == 1)
                .findFirst();
    }

    private void send(TrafficKind kind, String template, int size, Duration longestDelay, SplittableRandom random)
            throws InterruptedException {
        var giveUp = unpausedTime().plus(GIVE_UP);
        // Without a key a request cannot safely be repeated, so a new one to other numbers takes its place.
        while (!gate.pass(() -> offer(kind, template, size, longestDelay, random, giveUp))) {
            pause(giveUp);
        }
    }

    private boolean offer(
            TrafficKind kind, String template, int size, Duration longestDelay, SplittableRandom random, Instant giveUp)
            throws InterruptedException {
        var to = Stream.generate(() -> kind.number(numbers.incrementAndGet()))
                .limit(size)
                .toList();
        var body = body(template, to);
        var notBefore = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        if (kind == TrafficKind.SCHEDULED || (kind == TrafficKind.SHORT_LIVED && random.nextBoolean())) {
            notBefore = notBefore.plusMillis(random.nextLong(longestDelay.toMillis()));
            body.put("sendAt", notBefore.toString());
        }
        if (kind == TrafficKind.MOVED) {
            notBefore = notBefore.plusMillis(random.nextLong(MOVE_WITHIN_MILLIS));
            body.put("sendAt", notBefore.toString());
        }
        Instant expiresAt = null;
        if (kind == TrafficKind.SHORT_LIVED) {
            expiresAt = notBefore.plusMillis(random.nextLong(SHORTEST_LIFE.toMillis(), LONGEST_LIFE.toMillis()));
            body.put("expiresAt", expiresAt.toString());
        }
        var json = JsonMapper.shared().writeValueAsString(body);
        var key = "chaos" + to.getFirst();
        Optional<String> first = switch (kind) {
            case KEYED -> twice(() -> post(system::api, json, Map.of("Idempotency-Key", key)), giveUp);
            case PUBLISHED -> twice(() -> publish(key, json), giveUp);
            case BUDGETED -> post(this::asTeam, json, Map.of());
            default -> post(system::api, json, Map.of());
        };
        boolean accepted = first.isPresent();
        if (kind == TrafficKind.MOVED && accepted) {
            notBefore = move(first.orElseThrow(), notBefore, random.nextLong(longestDelay.toMillis()));
        }
        for (var number : to) {
            requests.add(new SentRequest(number, kind, notBefore, expiresAt, accepted));
        }
        return accepted;
    }

    private static Map<String, Object> body(String template, List<String> to) {
        return new HashMap<>(Map.of("to", to, "template", template, "params", Map.of("code", "042917")));
    }

    /** Repeats a request until it has been accepted two times. */
    private Optional<String> twice(Supplier<Optional<String>> request, Instant giveUp) throws InterruptedException {
        var answers = new ArrayList<String>();
        while (answers.size() < 2) {
            var answer = request.get();
            if (answer.isPresent()) {
                answers.add(answer.get());
            } else {
                pause(giveUp);
            }
        }
        if (!answers.getFirst().equals(answers.getLast())) {
            mismatches.incrementAndGet();
        }
        return Optional.of(answers.getFirst());
    }

    /** The first message's id, if the request was accepted. */
    private Optional<String> post(IntFunction<ApiClient> sender, String json, Map<String, String> headers) {
        try {
            var answer = sender.apply(turns.incrementAndGet()).raw("POST", "/v1/messages", json, headers);
            return answer.status() == 202
                    ? Optional.of(answer.json().at("/messages/0/id").asString())
                    : Optional.empty();
        } catch (UserError noAnswer) {
            return Optional.empty();
        }
    }

    /** Gives the time before which it must not go: the later one only if the move was confirmed. */
    private Instant move(String id, Instant due, long laterMillis) throws InterruptedException {
        Instant moved = due.plusMillis(laterMillis);
        String outcome = askToMove(id, moved);
        for (int tries = 1; tries < TRIES_TO_MOVE && outcome.equals("not_recorded_yet"); tries++) {
            Thread.sleep(RETRY_PAUSE);
            outcome = askToMove(id, moved);
        }
        moves.merge(outcome, 1, Integer::sum);
        return outcome.equals("moved") ? moved : due;
    }

    private String askToMove(String id, Instant sendAt) {
        try {
            var answer = system.api(turns.incrementAndGet())
                    .raw("POST", "/v1/messages/" + id + "/reschedule", Map.of("sendAt", sendAt.toString()));
            return answer.status() == 200 ? "moved" : answer.json().path("code").asString();
        } catch (UserError noAnswer) {
            return "unanswered";
        }
    }

    private Optional<String> publish(String key, String json) {
        try {
            return Optional.of(key).filter(id -> system.publish(turns.incrementAndGet(), id, json));
        } catch (UserError noAnswer) {
            return Optional.empty();
        }
    }

    private void pause(Instant giveUp) throws InterruptedException {
        if (unpausedTime().isAfter(giveUp)) {
            throw new UserError("A request was not accepted in " + GIVE_UP.toMinutes() + " minutes.");
        }
        Thread.sleep(RETRY_PAUSE);
    }

    /** Stands still while the traffic is paused, in which time no request could have been accepted. */
    private Instant unpausedTime() {
        return clock.instant().minus(gate.paused());
    }
}
