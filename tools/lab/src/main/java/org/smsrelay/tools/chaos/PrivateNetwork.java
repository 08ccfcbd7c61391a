package org.smsrelay.tools.chaos;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.install.Program;
import org.smsrelay.tools.process.Host;
import org.smsrelay.tools.process.Loopback;
import org.smsrelay.tools.process.ShortCommands;
import org.smsrelay.tools.server.BrokerCluster;
import org.smsrelay.tools.server.DatabaseCluster;

/**
 * Moves the drill into a network namespace of its own. There it may make links without being root, it can reach nothing
 * else, and all that it made ends with its processes.
 */
public final class PrivateNetwork {

    /** Names the namespace that the drill was started from. */
    private static final String OUTER = "sms.outerNetwork";

    private static final List<String> UNSHARE = List.of("unshare", "--user", "--map-root-user", "--net");

    private PrivateNetwork() {}

    public static boolean isEntered() {
        String outer = System.getProperty(OUTER);
        return outer != null && !outer.equals(namespaceOf(ProcessHandle.current()));
    }

    /** Runs this very command again in a new namespace, and gives its exit code. */
    public static int rerunInside(Installer installer) throws IOException, InterruptedException {
        var host = new Host(Loopback.HOST, UNSHARE);
        if (Program.onPath("unshare").isEmpty() || !ShortCommands.succeeds(host.run(new ProcessBuilder("true")))) {
            throw new UserError(
                    "--cluster needs Linux and its network namespaces, but `%s true` fails here. Where user namespaces are restricted, run it as root."
                            .formatted(String.join(" ", UNSHARE)));
        }
        // Nothing can be fetched from inside.
        BrokerCluster.install(installer);
        DatabaseCluster.install(installer);
        NodeNetwork.ip(installer);

        var self = ProcessHandle.current();
        var command = new ProcessBuilder(self.info().command().orElseThrow(), "-D" + OUTER + "=" + namespaceOf(self));
        command.command().addAll(List.of(self.info().arguments().orElseThrow()));
        var inside = host.run(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            inside.destroy();
            inside.onExit().join();
        }));
        return inside.waitFor();
    }

    static String namespaceOf(ProcessHandle process) {
        try {
            return Files.readSymbolicLink(Path.of("/proc", String.valueOf(process.pid()), "ns/net"))
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
