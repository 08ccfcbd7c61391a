package org.smsrelay.tools.chaos;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.install.Program;
import org.smsrelay.tools.process.Home;
import org.smsrelay.tools.process.Host;
import org.smsrelay.tools.process.ShortCommands;

/** A network namespace for each node of a cluster, joined by a bridge to that of the drill and its services. */
final class NodeNetwork {

    /** Set aside for examples by RFC 5737. */
    private static final String SUBNET = "192.0.2.";

    private static final Host SERVICES = new Host(SUBNET + 1, List.of());
    private static final int FIRST_NODE = 10;
    private static final String LINK = "lan";

    /** No link has this address, so what is sent to it is lost without an error, as behind a broken switch. */
    private static final String NO_SUCH_MAC = "02:00:00:00:00:00";

    private final Program ip;
    private final List<Host> nodes = new ArrayList<>();

    /** Only {@link PrivateNetwork#isEntered() in a private network}. */
    NodeNetwork(Installer installer) {
        if (!PrivateNetwork.isEntered()) {
            throw new IllegalStateException("The machine's own network must not be changed");
        }
        ip = ip(installer);
        run(SERVICES, "link", "add", LINK, "type", "bridge");
        bringUp(SERVICES);
    }

    static Program ip(Installer installer) {
        return installer.program("ip", "iproute2");
    }

    /** Makes a node's namespace, which lasts as long as the daemons of its home. */
    Host add(Home home) {
        var holder = home.daemon("network");
        String own = PrivateNetwork.namespaceOf(ProcessHandle.current());
        holder.start(
                new ProcessBuilder("unshare", "--net", "sleep", "infinity"),
                "sleep infinity",
                () -> holder.find()
                        .filter(process -> !PrivateNetwork.namespaceOf(process).equals(own))
                        .isPresent());
        String pid = String.valueOf(holder.find().orElseThrow().pid());
        var node = new Host(SUBNET + (FIRST_NODE + nodes.size()), List.of("nsenter", "--net", "--target", pid));
        String port = "node" + nodes.size();
        run(SERVICES, "link", "add", port, "type", "veth", "peer", "name", LINK, "netns", pid);
        run(SERVICES, "link", "set", port, "master", LINK, "up");
        bringUp(node);
        nodes.add(node);
        return node;
    }

    /** Drops every packet between one node and the others, both ways, and gives what ends that. */
    Runnable isolate(int index, boolean fromServicesToo) {
        var node = nodes.get(index);
        var others = Stream.concat(nodes.stream(), fromServicesToo ? Stream.of(SERVICES) : Stream.empty())
                .filter(other -> !other.equals(node))
                .toList();
        others.forEach(other -> {
            dropTo(other, node);
            dropTo(node, other);
        });
        return () -> others.forEach(other -> {
            run(node, "neighbour", "delete", other.address(), "dev", LINK);
            run(other, "neighbour", "delete", node.address(), "dev", LINK);
        });
    }

    private void dropTo(Host to, Host from) {
        run(from, "neighbour", "replace", to.address(), "lladdr", NO_SUCH_MAC, "dev", LINK, "nud", "permanent");
    }

    private void bringUp(Host host) {
        run(host, "link", "set", "lo", "up");
        run(host, "address", "add", host.address() + "/24", "dev", LINK);
        run(host, "link", "set", LINK, "up");
    }

    private void run(Host host, String... arguments) {
        if (!ShortCommands.succeeds(host.run(ip.command(arguments)))) {
            throw new UserError("`ip %s` failed on %s.".formatted(String.join(" ", arguments), host.address()));
        }
    }
}
