package org.smsrelay.tools.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.smsrelay.tools.process.Home;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.Waiting;
import org.smsrelay.tools.stack.Installation;
import org.smsrelay.tools.stack.Launcher;
import org.smsrelay.tools.stack.Mode;

/**
 * An installation in a temporary folder, with native servers of its own and none of the user's settings. Closing it
 * kills its processes and deletes it. Ctrl-C interrupts the thread that made it, and waits for that thread to close it.
 */
public final class Site implements AutoCloseable {
    private static final Set<String> INHERITED = Set.of("PATH", "HOME", "XDG_CACHE_HOME", "LANG", "LC_ALL");
    private static final Duration CLOSE_LIMIT = Duration.ofMinutes(5);

    private final Home home;
    private final Map<String, String> environment = new HashMap<>();
    private final Consumer<String> progress;
    private volatile boolean closed;

    public Site(Map<String, String> user, Ports ports, Consumer<String> progress) throws IOException {
        this.progress = progress;
        home = new Home(Files.createTempDirectory("sms-bench"));
        home.remember("servers", "native");
        environment.putAll(user);
        environment.keySet().retainAll(INHERITED);
        environment.put("SMS_MARKETING_HOURS", "00:00-24:00");
        environment.put("SMS_HOME", home.root().toString());
        environment.put("SMS_PORT", String.valueOf(ports.base()));
        var owner = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> awaitClose(owner)));
    }

    Home home() {
        return home;
    }

    /** The variables under which {@code ./sms} works on this installation. */
    Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    /** @param settings further variables for the services */
    Installation up(Mode mode, Map<String, String> settings) {
        var variables = new HashMap<>(settings);
        variables.putAll(environment);
        return new Launcher(variables, progress).up(mode);
    }

    /** Leaves it as it was made: empty, with nothing running. */
    void wipe() {
        delete();
        home.remember("servers", "native");
    }

    @Override
    public void close() {
        // An interrupted thread could not wait for the processes to end.
        Thread.interrupted();
        try {
            delete();
        } finally {
            closed = true;
        }
    }

    private void delete() {
        try {
            Waiting.forAll(FileUtils.listFiles(home.folder("run").toFile(), new String[] {"pid"}, false).stream()
                    .<Runnable>map(file -> home.daemon(FilenameUtils.getBaseName(file.getName()))::kill)
                    .toList());
            FileUtils.deleteDirectory(home.root().toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void awaitClose(Thread owner) {
        if (!closed) {
            progress.accept("Cleaning up");
            owner.interrupt();
            Waiting.until(CLOSE_LIMIT, () -> closed);
        }
    }
}
