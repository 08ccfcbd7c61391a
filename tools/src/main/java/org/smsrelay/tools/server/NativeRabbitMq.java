package org.smsrelay.tools.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Loopback;
import org.smsrelay.tools.process.Ports.Port;

/** A RabbitMQ node with an Erlang port mapper of its own, so that it shares nothing with any other node here. */
final class NativeRabbitMq implements Server {

    private static final String DATA = "data/rabbitmq";
    private static final String MADE_IN = "rabbitmq-folder";

    private final Access access;
    private final Installer installer;
    private final Daemon node;
    private final Daemon epmd;

    NativeRabbitMq(Access access, Installer installer) {
        this.access = access;
        this.installer = installer;
        node = access.home().daemon("rabbitmq");
        epmd = access.home().daemon("epmd");
    }

    @Override
    public boolean isRunning() {
        return node.isRunning();
    }

    @Override
    public void start(BooleanSupplier ready) {
        requireUnmoved();
        var programs = RabbitMqPrograms.provide(installer);
        int epmdPort = Loopback.anyFreePort();
        epmd.stop();
        epmd.start(
                programs.epmd().command("-address", Loopback.HOST, "-port", String.valueOf(epmdPort)),
                "-port " + epmdPort,
                () -> Loopback.accepts(epmdPort));

        var data = access.home().folder(DATA);
        var command = programs.server().command().directory(data.toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("RABBITMQ_"));
        command.environment().putAll(environment(epmdPort));
        // Erlang repeats HOME on its command line.
        node.start(command, "-home " + data, ready);
    }

    @Override
    public void stop() {
        node.stop();
        epmd.stop();
    }

    @Override
    public void kill() {
        node.kill();
        epmd.kill();
    }

    /** Quorum queues record their absolute paths. In another folder RabbitMQ starts, but with its queues broken. */
    private void requireUnmoved() {
        var home = access.home();
        var here = home.folder(DATA);
        var original = home.recall(MADE_IN).map(Path::of).orElse(here);
        try {
            if (!Files.exists(original) || !Files.isSameFile(original, here)) {
                throw new UserError(
                        "RabbitMQ's data was made in %s and works only there: move SMS_HOME back, or make that path a link to %s."
                                .formatted(original, here));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        home.remember(MADE_IN, original.toString());
    }

    private Map<String, String> environment(int epmdPort) {
        var home = access.home();
        var data = home.folder(DATA);
        return Map.ofEntries(
                Map.entry("HOME", data.toString()),
                Map.entry("RABBITMQ_NODENAME", "sms@localhost"),
                Map.entry("RABBITMQ_MNESIA_BASE", data.resolve("store").toString()),
                Map.entry("RABBITMQ_LOG_BASE", home.folder("logs").toString()),
                Map.entry("RABBITMQ_LOGS", "-"),
                Map.entry(
                        "RABBITMQ_CONFIG_FILE",
                        home.write(DATA + "/rabbitmq.conf", configuration()).toString()),
                Map.entry(
                        "RABBITMQ_ENABLED_PLUGINS_FILE",
                        home.write(DATA + "/enabled_plugins", "[rabbitmq_management].\n")
                                .toString()),
                // These three need not exist. Naming them keeps out the files of a system-wide RabbitMQ.
                Map.entry(
                        "RABBITMQ_CONF_ENV_FILE",
                        data.resolve("rabbitmq-env.conf").toString()),
                Map.entry(
                        "RABBITMQ_ADVANCED_CONFIG_FILE",
                        data.resolve("advanced.config").toString()),
                Map.entry("RABBITMQ_CONFIG_FILES", data.resolve("conf.d").toString()),
                Map.entry("RABBITMQ_DIST_PORT", String.valueOf(Loopback.anyFreePort())),
                Map.entry("RABBITMQ_SCHEDULER_BIND_TYPE", "u"),
                Map.entry("RABBITMQ_SCHEDULER_BUSY_WAIT_THRESHOLD", "none"),
                Map.entry("ERL_EPMD_ADDRESS", Loopback.HOST),
                Map.entry("ERL_EPMD_PORT", String.valueOf(epmdPort)),
                // +fnl takes file names as bytes. Without it RabbitMQ 3.10 fails in a folder with a Chinese name.
                Map.entry("ERL_FLAGS", "+fnl -kernel inet_dist_use_interface {127,0,0,1}"),
                // Makes the start script replace itself with the node, so that the pid is the node's.
                Map.entry("RUNNING_UNDER_SYSTEMD", "true"));
    }

    private String configuration() {
        return """
                listeners.tcp.1 = %1$s:%2$d
                management.tcp.ip = %1$s
                management.tcp.port = %3$d
                default_user = %4$s
                default_pass = %5$s
                max_message_size = %6$d
                raft.wal_max_size_bytes = 67108864
                log.console.use_colors = off
                """.formatted(
                        Loopback.HOST,
                        access.ports().of(Port.AMQP),
                        access.ports().of(Port.RABBITMQ_UI),
                        Access.USER,
                        access.brokerPassword(),
                        Access.MAX_MESSAGE_BYTES);
    }
}
