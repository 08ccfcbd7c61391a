package org.smsrelay.tools.server;

import static java.util.stream.Collectors.joining;
import static org.smsrelay.tools.Words.tr;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.install.Program;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Loopback;
import org.smsrelay.tools.process.Ports.Port;
import org.smsrelay.tools.process.ShortCommands;

/** The process of one private RabbitMQ node. */
final class RabbitMqNode implements Server {
    private static final String DATA = "data/rabbitmq";
    private static final String MADE_IN = "rabbitmq-folder";

    private final ServerAccess access;
    private final Installer installer;
    private final PortMapper mapper;
    private final String name;
    private final List<String> cluster;
    private final Daemon daemon;

    /** @param cluster the names of all the nodes that it forms a cluster with; empty for a lone one */
    RabbitMqNode(ServerAccess access, Installer installer, PortMapper mapper, String name, List<String> cluster) {
        this.access = access;
        this.installer = installer;
        this.mapper = mapper;
        this.name = name;
        this.cluster = cluster;
        daemon = access.home().daemon("rabbitmq");
    }

    @Override
    public boolean isRunning() {
        return daemon.isRunning();
    }

    @Override
    public void start(BooleanSupplier ready) {
        // Erlang repeats HOME on its command line.
        daemon.start(
                command(RabbitMqPrograms.provide(installer).server()),
                "-home " + access.home().folder(DATA),
                ready);
    }

    @Override
    public void stop() {
        daemon.stop();
    }

    @Override
    public void kill() {
        daemon.kill();
    }

    /** Runs rabbitmqctl on this node, and says whether it succeeded. */
    boolean control(String... arguments) {
        return ShortCommands.succeeds(
                command(RabbitMqPrograms.provide(installer).control().withArguments(arguments)));
    }

    private ProcessBuilder command(Program program) {
        var command = program.command().directory(access.home().folder(DATA).toFile());
        command.environment().keySet().removeIf(variable -> variable.startsWith("RABBITMQ_"));
        command.environment().putAll(environment(mapper.port()));
        return access.host().run(command);
    }

    /** Quorum queues record their absolute paths. In another folder RabbitMQ starts, but with its queues broken. */
    void requireUnmoved() {
        var home = access.home();
        var here = home.folder(DATA);
        var original = home.recall(MADE_IN).map(Path::of).orElse(here);
        try {
            if (!Files.exists(original) || !Files.isSameFile(original, here)) {
                throw new UserError(tr(
                        "RabbitMQ's data was made in %s and works only there: move SMS_HOME back, or make that path a link to %s.",
                        original, here));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        home.remember(MADE_IN, original.toString());
    }

    private Map<String, String> environment(int epmdPort) {
        var home = access.home();
        var data = home.folder(DATA);
        String address = access.host().address();
        return Map.ofEntries(
                Map.entry("HOME", data.toString()),
                Map.entry("RABBITMQ_NODENAME", name),
                Map.entry("RABBITMQ_USE_LONGNAME", String.valueOf(name.contains("."))),
                Map.entry("RABBITMQ_MNESIA_BASE", data.resolve("store").toString()),
                Map.entry("RABBITMQ_LOG_BASE", home.folder("logs").toString()),
                Map.entry("RABBITMQ_LOGS", "-"),
                Map.entry(
                        "RABBITMQ_CONFIG_FILE",
                        home.write(DATA + "/rabbitmq.conf", configuration() + peers())
                                .toString()),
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
                Map.entry("ERL_EPMD_ADDRESS", address),
                Map.entry("ERL_EPMD_PORT", String.valueOf(epmdPort)),
                // +fnl takes file names as bytes. Without it RabbitMQ 3.10 fails in a folder with a Chinese name.
                Map.entry("ERL_FLAGS", "+fnl -kernel inet_dist_use_interface {" + address.replace('.', ',') + "}"),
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
                        access.host().address(),
                        access.ports().of(Port.AMQP),
                        access.ports().of(Port.RABBITMQ_UI),
                        ServerAccess.USER,
                        access.brokerPassword(),
                        ServerAccess.MAX_MESSAGE_BYTES);
    }

    private String peers() {
        return cluster.isEmpty()
                ? ""
                : IntStream.range(0, cluster.size())
                        .mapToObj(i ->
                                "cluster_formation.classic_config.nodes.%d = %s\n".formatted(i + 1, cluster.get(i)))
                        .collect(joining(
                                "",
                                "cluster_formation.peer_discovery_backend = classic_config\n",
                                "cluster_partition_handling = pause_minority\n"));
    }
}
