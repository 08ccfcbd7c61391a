package org.smsrelay.tools.chaos;

import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.TempHome;

/** One run: a rolling restart, then the faults, then calm until every message has come to rest. */
public final class Drill {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    /** RabbitMQ waits three minutes before it repeats a dead-lettering that was not confirmed. */
    private static final Duration STALL_LIMIT = Duration.ofMinutes(4);

    /** For a second copy that is still on its way. */
    private static final Duration QUIET = Duration.ofSeconds(4);

    /** Lists that are less behind than this are good enough to judge by. */
    private static final int CURRENT_SECONDS = 2;

    private static final Duration SLICE = Duration.ofSeconds(5);
    private static final int MESSAGES_A_SLICE = 100;
    private static final int EXAMPLES = 5;

    /** @param keep whether to leave the throw-away home, for its logs */
    public record Plan(
            long seed,
            int messages,
            int rate,
            int faults,
            boolean cluster,
            boolean plantDouble,
            Ports ports,
            boolean keep) {}

    private final Plan plan;
    private final DrillSystem system;
    private final PrintWriter out;
    private final Clock clock;
    private final Instant began;
    private final Traffic traffic;
    private final BrokerLoss brokerLoss;
    private final FaultInjector injector;
    private final ReportedStatuses claims;

    private Drill(Plan plan, DrillSystem system, PrintWriter out, Clock clock) {
        this.plan = plan;
        this.system = system;
        this.out = out;
        this.clock = clock;
        began = clock.instant();
        traffic = new Traffic(system, plan.seed(), clock);
        brokerLoss = new BrokerLoss(system, traffic, this::say);
        injector = new FaultInjector(system, traffic, brokerLoss, this::say);
        claims = new ReportedStatuses(system.api(0));
    }

    /** Whether every promise held. */
    public static boolean run(Plan plan, Installer installer, PrintWriter out, Clock clock)
            throws IOException, InterruptedException {
        try (var tempHome = new TempHome("sms-chaos", plan.keep());
                var system = new DrillSystem(tempHome, plan.ports(), plan.cluster(), installer, clock)) {
            out.printf("Seed %d, in %s%n", plan.seed(), tempHome.home().root());
            try {
                return new Drill(plan, system, out, clock).run();
            } catch (RuntimeException | InterruptedException e) {
                if (tempHome.isAbandoned()) {
                    throw new UserError("The drill was interrupted.", e);
                }
                throw e;
            }
        }
    }

    private boolean run() throws IOException, InterruptedException {
        var schedule = FaultSchedule.draw(
                plan.seed(), plan.faults(), Duration.ofSeconds(plan.messages() / plan.rate()), plan.cluster());
        say("Starting the servers, two copies of each service and " + DrillSystem.PHONES + " phones");
        system.start(clock);
        TrafficKind.prepare(system.api(0), system.platforms());
        Bill.setPrices(system.api(0));
        traffic.joinTeam();
        // The dispatchers have to see the prices first.
        Thread.sleep(POLL_INTERVAL);
        var counts = new LinkedHashMap<String, Long>();
        if (schedule.isFull()) {
            counts.put("unknown in the rolling restart", restartUnderTraffic());
        }
        say("Sending %d messages through %d faults"
                .formatted(plan.messages(), schedule.faults().size()));
        try (var tasks = new TaskGroup()) {
            tasks.start(() -> traffic.send(plan.messages(), schedule.span()));
            schedule.faults().forEach(fault -> tasks.start(() -> injector.inject(fault)));
            tasks.join();
        }
        if (plan.plantDouble()) {
            say("Planting a double");
            traffic.plantDouble();
        }
        var verdict = settle();
        IntStream.range(0, DrillSystem.COPIES)
                .forEach(copy -> DrillSystem.SERVICES.forEach(service -> system.requireRunning(service, copy)));
        if (schedule.isFull()) {
            counts.put(
                    "unknown, if 1 % or more",
                    verdict.hasTooManyUnknown()
                            ? verdict.with(MessageFate.UNKNOWN).size()
                            : 0L);
        }
        counts.put("parked", brokerLoss.parkedBefore() + claims.parked());
        counts.put("repeats given other ids", (long) traffic.mismatches());
        say("Moves: " + traffic.moves());
        List<SentRequest> ofTheTeam = traffic.requests().stream()
                .filter(request -> request.kind() == TrafficKind.BUDGETED)
                .toList();
        counts.put(
                "cost wrong by, in thousandths",
                costError("everyone", system.api(0), traffic.requests(), verdict)
                        + costError("the team", traffic.asTeam(0), ofTheTeam, verdict));
        return report(verdict, counts);
    }

    /** In thousandths. {@code reader} sees the usage of those requests and no other. */
    private long costError(String whom, ApiClient reader, List<SentRequest> requests, DrillResult verdict) {
        BigDecimal owed = Bill.ofPlatforms(requests, verdict.claims(), system.inbox());
        BigDecimal counted = Bill.ofSystem(reader, owed, began, clock.instant());
        say("The platforms charge %s %s, and the system counts %s".formatted(whom, owed, counted));
        return counted.subtract(owed).abs().movePointRight(3).longValue();
    }

    /** How many messages were unknown at any time, even if they settled later. */
    private long restartUnderTraffic() throws InterruptedException {
        say("Rolling restart with SIGTERM");
        // Slow answers keep calls in flight when the signal comes.
        var endFault = injector.startPlatformFault(DrillSystem.PLATFORMS, Map.of("answerDelayMs", 1000));
        try (var tasks = new TaskGroup()) {
            tasks.start(injector::restartInTurn);
            while (tasks.isBusy()) {
                // The nodes share this machine, and a claim that an overloaded MongoDB records too late is unknown too.
                traffic.send(MESSAGES_A_SLICE / (system.nodes() * system.nodes()), SLICE);
            }
            tasks.join();
        }
        endFault.run();
        return settle().claims().values().parallelStream()
                .filter(claim -> claims.history(claim).stream().anyMatch(event -> event.startsWith("unknown")))
                .count();
    }

    /** Waits until nothing is open, or nothing has moved for a long time. */
    private DrillResult settle() throws InterruptedException {
        say("Waiting for the messages to come to rest");
        var lastMove = clock.instant();
        var before = List.<Object>of();
        int open = -1;
        double behind = 0;
        while (clock.instant().isBefore(lastMove.plus(STALL_LIMIT))) {
            Thread.sleep(POLL_INTERVAL);
            try {
                double behindBefore = behind;
                behind = claims.listsBehindSeconds();
                // A lag also grows while nothing moves, so only one that shrinks is progress.
                if (behind >= CURRENT_SECONDS && behind < behindBefore) {
                    lastMove = clock.instant();
                }
                if (behind < CURRENT_SECONDS && !claims.anyUnderWay()) {
                    var verdict = verdict(claims.all());
                    open = verdict.open();
                    if (open == 0) {
                        Thread.sleep(QUIET);
                        return verdict(verdict.claims());
                    }
                }
            } catch (UserError notBackYet) {
                say(String.valueOf(notBackYet.getMessage()));
            }
            var now = List.<Object>of(open, system.inbox().totals());
            if (!now.equals(before)) {
                before = now;
                lastMove = clock.instant();
            }
        }
        return verdict(claims.all());
    }

    private DrillResult verdict(Map<String, ReportedStatuses.Claim> claimed) {
        return DrillResult.of(traffic.requests(), claimed, system.inbox(), clock.instant());
    }

    private boolean report(DrillResult verdict, Map<String, Long> counts) {
        say("Taken by the channels: " + system.inbox().totals());
        out.println();
        Stream.of(MessageFate.values())
                .forEach(finding -> row(finding.label(), verdict.with(finding).size()));
        counts.forEach(this::row);
        Stream.of(MessageFate.values())
                .filter(finding -> finding.breaksAPromise)
                .forEach(finding -> verdict.with(finding).stream()
                        .limit(EXAMPLES)
                        .forEach(request ->
                                describe(finding, request, verdict.claims().get(request.to()))));
        boolean held = verdict.isClean() && counts.values().stream().allMatch(count -> count == 0);
        out.printf("%n%s%n", held ? "Every promise held." : "A promise was broken.");
        return held;
    }

    private void describe(MessageFate finding, SentRequest request, ReportedStatuses.@Nullable Claim claim) {
        out.printf("%n%s: %s%n", finding.label(), request);
        system.inbox()
                .of(request.to())
                .forEach(taken -> out.printf("  taken by %s at %s%n", taken.channel(), taken.at()));
        out.println(claim == null ? "  not listed" : "  " + claim.id() + " " + claims.history(claim));
    }

    private void row(String label, long count) {
        out.printf("%-32s%7d%n", label, count);
    }

    private void say(String line) {
        var elapsed = Duration.between(began, clock.instant());
        out.printf("%2d:%02d  %s%n", elapsed.toMinutes(), elapsed.toSecondsPart(), line);
    }
}
