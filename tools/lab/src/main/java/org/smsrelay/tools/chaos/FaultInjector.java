package org.smsrelay.tools.chaos;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Waiting;
import org.smsrelay.tools.sandbox.aliyun.SimulatedAliyun;
import org.smsrelay.tools.sandbox.tencent.SimulatedTencent;
import org.smsrelay.tools.stack.Service;

/** Injects the faults, and ends each when its time is up. They overlap, except that those on one part take turns. */
final class FaultInjector {
    private static final List<String> ASKABLE = List.of(SimulatedAliyun.TYPE, SimulatedTencent.TYPE);
    private static final int RESTART_TRIES = 5;
    private static final Duration RESTART_PAUSE = Duration.ofSeconds(5);

    /** Between two faults on one part, so that the others see it come back. */
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private static final Duration WAIT_FOR_A_SEND = Duration.ofSeconds(60);

    /** Other faults may keep the line from sending for minutes. */
    private static final int TRIES_TO_CUT = 8;

    /** Longer than other faults keep the API or MongoDB away. */
    private static final Duration REQUEST_LIMIT = Duration.ofMinutes(5);

    private static final Duration REQUEST_PAUSE = Duration.ofSeconds(1);

    private final DrillSystem system;
    private final Traffic traffic;
    private final BrokerLoss brokerLoss;
    private final Consumer<String> progress;
    private final Map<String, ReentrantLock> parts = new ConcurrentHashMap<>();

    FaultInjector(DrillSystem system, Traffic traffic, BrokerLoss brokerLoss, Consumer<String> progress) {
        this.traffic = traffic;
        this.system = system;
        this.brokerLoss = brokerLoss;
        this.progress = progress;
    }

    void inject(ScheduledFault fault) throws IOException, InterruptedException {
        Thread.sleep(fault.at());
        int node = fault.round() % system.nodes();
        var broker = system.broker();
        var database = system.database();
        switch (fault.kind()) {
            case API_FROZEN -> freeze(fault, Service.API);
            case DISPATCHER_FROZEN -> freeze(fault, Service.DISPATCHER);
            case BRIDGE_FROZEN -> freeze(fault, Service.PHONE_BRIDGE);
            case API_KILLED -> kill(fault, Service.API);
            case DISPATCHER_KILLED -> kill(fault, Service.DISPATCHER);
            case BRIDGE_KILLED -> kill(fault, Service.PHONE_BRIDGE);
            case BROKER_FROZEN -> on("broker", fault, () -> freeze(fault, broker.daemon(node)));
            case BROKER_KILLED -> on("broker", fault, () -> kill(fault, broker.daemon(node), () -> broker.start(node)));
            case DISK_ALARM ->
                on("broker", fault, () -> {
                    broker.requireFreeDisk(node, "1000000GB");
                    Thread.sleep(fault.length());
                    broker.requireFreeDisk(node, "50MB");
                });
            case DELAY_QUEUES_PURGED ->
                on("broker", fault, () -> Attempts.repeat(REQUEST_LIMIT, REQUEST_PAUSE, system::purgeDelayQueues));
            case BROKER_DATA_LOST -> on("broker", fault, brokerLoss::inject);
            case BROKER_NODE_LOST -> on("broker", fault, broker.daemon(0)::kill);
            case DATABASE_FROZEN -> on("database", fault, () -> freeze(fault, database.daemon(database.primary())));
            case DATABASE_KILLED ->
                on("database", fault, () -> {
                    int primary = database.primary();
                    kill(fault, database.daemon(primary), () -> database.start(primary));
                });
            case DATABASE_OUTAGE ->
                on("database", fault, () -> {
                    database.members().forEach(member -> database.daemon(member).kill());
                    Thread.sleep(fault.length());
                    database.startAll();
                });
            case DATABASE_MEMBER_LOST ->
                // Behind the partitions, which wait for the broker first and need every member.
                holding(
                        "broker",
                        () -> on(
                                "database",
                                fault,
                                () -> database.daemon(database.primary()).kill()));
            case NODE_PARTITIONED, NODE_UNREACHABLE ->
                holding(
                        "broker",
                        () -> on("database", fault, () -> new Partition(system, traffic, progress).inject(fault)));
            case PLATFORM_HANGS -> misbehave(fault, ASKABLE, Map.of("hang", true, "lose", fault.round() % 2 == 1));
            case PLATFORM_DROPS -> misbehave(fault, ASKABLE, Map.of("drop", true, "lose", fault.round() % 2 == 1));
            case PLATFORM_THROTTLES ->
                misbehave(
                        fault,
                        Stream.concat(ASKABLE.stream(), Stream.of(DrillSystem.TWILIO, DrillSystem.VOLCENGINE))
                                .toList(),
                        Map.of("throttle", true));
            case LINE_CUT -> on("line", fault, () -> cutLine(fault));
            case PLATFORM_OUTAGE ->
                on("platforms", fault, () -> {
                    switchPlatforms(false);
                    Thread.sleep(fault.length());
                    switchPlatforms(true);
                });
            case PHONE_OFFLINE ->
                on("phone " + fault.round() % DrillSystem.PHONES, fault, () -> {
                    var uplink =
                            system.phone(fault.round() % DrillSystem.PHONES).uplink();
                    uplink.cut(true);
                    Thread.sleep(fault.length());
                    uplink.cut(false);
                });
            case PHONE_DIES ->
                on(
                        "phone " + (fault.round() + 2) % DrillSystem.PHONES,
                        fault,
                        () -> die(fault, system.phone((fault.round() + 2) % DrillSystem.PHONES)));
        }
    }

    /** Gives each copy of the services SIGTERM and starts it again, one machine's worth at a time. */
    void restartInTurn() {
        for (int i = 0; i < DrillSystem.COPIES; i++) {
            int copy = i;
            DrillSystem.forEachService(service -> {
                system.requireRunning(service, copy);
                system.daemon(service, copy).stop();
                system.start(service, copy);
            });
        }
    }

    /** Switches a fault of the simulated platforms on, and gives what switches it off. */
    Runnable startPlatformFault(List<String> platforms, Map<String, Object> behaviour) {
        var ids = platforms.stream()
                .map(platform -> {
                    var body = new HashMap<>(behaviour);
                    body.put("platform", platform);
                    return system.platforms().post("/faults", body).path("id").asString();
                })
                .toList();
        return () -> ids.forEach(id -> system.platforms().delete("/faults/" + id));
    }

    private void switchPlatforms(boolean on) throws InterruptedException {
        Attempts.repeat(
                REQUEST_LIMIT,
                REQUEST_PAUSE,
                turn -> system.api(turn).call("PATCH", "/v1/switches", Map.of("platform", on), Map.of()));
    }

    private void misbehave(ScheduledFault fault, List<String> platforms, Map<String, Object> behaviour)
            throws IOException, InterruptedException {
        on("platforms", fault, () -> {
            var endFault = startPlatformFault(platforms, behaviour);
            Thread.sleep(fault.length());
            endFault.run();
        });
    }

    /** Each message cuts its connection before the answer. The fault's time runs from the first cut. */
    private void cutLine(ScheduledFault fault) throws InterruptedException {
        String line = fault.round() % 2 == 0 ? DrillSystem.SMPP : DrillSystem.CMPP;
        var drop = Map.<String, Object>of("drop", true, "lose", fault.round() % 2 == 1);
        var once = new HashMap<>(drop);
        once.put("times", 1);
        var endFirst = startPlatformFault(List.of(line), once);
        BooleanSupplier isCut = () -> !system.platforms()
                .get("/faults")
                .findValuesAsString("platform")
                .contains(line);
        for (int tries = 0; tries < TRIES_TO_CUT && !isCut.getAsBoolean(); tries++) {
            traffic.sendBy(line);
            Waiting.until(WAIT_FOR_A_SEND, isCut);
        }
        progress.accept(isCut.getAsBoolean() ? "(the line has been cut)" : "(the line had nothing to send)");
        endFirst.run();
        var endFault = startPlatformFault(List.of(line), drop);
        Thread.sleep(fault.length());
        endFault.run();
    }

    private void die(ScheduledFault fault, DrillPhone phone) throws IOException, InterruptedException {
        var death = fault.round() % 2 == 0 ? DrillPhone.Death.AFTER_THE_RADIO : DrillPhone.Death.BEFORE_THE_RADIO;
        if (!phone.dieMidSend(death, WAIT_FOR_A_SEND)) {
            progress.accept("(that phone had nothing to send, and died idle)");
        }
        Thread.sleep(fault.length());
        phone.switchOn();
    }

    private void freeze(ScheduledFault fault, Service service) throws IOException, InterruptedException {
        int copy = fault.round() % DrillSystem.COPIES;
        on(service + " " + copy, fault, () -> freeze(fault, system.daemon(service, copy)));
    }

    private static void freeze(ScheduledFault fault, Daemon daemon) throws InterruptedException {
        daemon.signal("STOP");
        try {
            Thread.sleep(fault.length());
        } finally {
            daemon.signal("CONT");
        }
    }

    private void kill(ScheduledFault fault, Service service) throws IOException, InterruptedException {
        int copy = fault.round() % DrillSystem.COPIES;
        on(service + " " + copy, fault, () -> {
            system.requireRunning(service, copy);
            kill(fault, system.daemon(service, copy), () -> system.start(service, copy));
        });
    }

    /** A service is not ready while a server is away, and may overstay the limit on a start. It is then started again. */
    private void kill(ScheduledFault fault, Daemon daemon, Runnable start) throws InterruptedException {
        daemon.kill();
        Thread.sleep(fault.length());
        for (int tries = 1; ; tries++) {
            try {
                start.run();
                return;
            } catch (UserError e) {
                if (tries == RESTART_TRIES || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                progress.accept(
                        "(" + String.valueOf(e.getMessage()).lines().findFirst().orElseThrow() + " Trying again.)");
                daemon.kill();
                Thread.sleep(RESTART_PAUSE);
            }
        }
    }

    private void on(String part, ScheduledFault fault, TaskGroup.Job action) throws IOException, InterruptedException {
        holding(part, () -> {
            progress.accept(fault.kind().description
                    + (fault.length().isZero() ? "" : ", " + fault.length().toSeconds() + " s"));
            action.run();
            Thread.sleep(PAUSE);
        });
    }

    private void holding(String part, TaskGroup.Job action) throws IOException, InterruptedException {
        var lock = parts.computeIfAbsent(part, name -> new ReentrantLock(true));
        lock.lockInterruptibly();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
