package org.smsrelay.tools.chaos;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.smsrelay.tools.process.Home;
import org.smsrelay.tools.process.Loopback;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.Waiting;
import org.smsrelay.tools.server.Access;

/**
 * A throw-away home, apart from any installation. Closing it, or Ctrl-C, ends every daemon that was started in it, frozen
 * ones too, and deletes it. On Ctrl-C the thread that made it is interrupted, and should then close it.
 */
final class Grounds implements AutoCloseable {
    private static final Duration CLOSING_LIMIT = Duration.ofSeconds(30);

    private final Home home;
    private final boolean keep;
    private final Thread owner = Thread.currentThread();
    private final List<Home> homes = new CopyOnWriteArrayList<>();
    private int nextPort;
    private volatile boolean closed;
    private volatile boolean abandoned;

    /** @param keep whether to leave the folder, for its logs */
    Grounds(Ports first, boolean keep) throws IOException {
        this.keep = keep;
        nextPort = first.base();
        home = new Home(Files.createTempDirectory("sms-chaos").toRealPath());
        homes.add(home);
        Runtime.getRuntime().addShutdownHook(new Thread(this::abandon));
    }

    Home home() {
        return home;
    }

    /** A further home inside this one, with the same passwords, for another node of a cluster. */
    Access place(String name, Ports ports) {
        var inner = new Home(home.folder(name));
        Stream.of("rabbitmq-password", "mongodb-password")
                .forEach(secret -> inner.remember(secret, home.secret(secret)));
        homes.add(inner);
        return new Access(inner, ports);
    }

    /** The next ten ports in a row that are free. */
    Ports ports() {
        while (true) {
            var ports = Ports.parse(String.valueOf(nextPort));
            nextPort += Ports.Port.values().length;
            if (Stream.of(Ports.Port.values()).map(ports::of).allMatch(Loopback::isFree)) {
                return ports;
            }
        }
    }

    /** Whether Ctrl-C is the cause of whatever goes wrong from now on. */
    boolean isAbandoned() {
        return abandoned;
    }

    @Override
    public void close() {
        // Cleared, so that the waits below are not cut short.
        Thread.interrupted();
        endDaemons();
        if (!keep) {
            FileUtils.deleteQuietly(home.root().toFile());
        }
        closed = true;
    }

    private void abandon() {
        if (closed) {
            return;
        }
        abandoned = true;
        owner.interrupt();
        // Some waits for a starting process end only when it does.
        if (!Waiting.until(CLOSING_LIMIT, () -> {
            endDaemons();
            return closed;
        })) {
            close();
        }
    }

    /** Goes by parentage and not by markers, which a process that is only just starting does not show yet. */
    private void endDaemons() {
        var pids = homes.stream().flatMap(Grounds::pids).collect(toSet());
        var processes = ProcessHandle.current()
                .children()
                .filter(child -> pids.contains(String.valueOf(child.pid())))
                .toList();
        processes.stream()
                .flatMap(process -> Stream.concat(process.descendants(), Stream.of(process)))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
    }

    private static Stream<String> pids(Home home) {
        var files = home.root().resolve("run").toFile().listFiles((folder, name) -> name.endsWith(".pid"));
        return Stream.ofNullable(files).flatMap(Stream::of).flatMap(file -> {
            try {
                return Stream.of(Files.readString(file.toPath()).strip());
            } catch (IOException justStopped) {
                return Stream.empty();
            }
        });
    }
}
