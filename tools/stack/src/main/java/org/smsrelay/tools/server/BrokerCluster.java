package org.smsrelay.tools.server;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.smsrelay.tools.Words.tr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Host;
import org.smsrelay.tools.process.Loopback;
import org.smsrelay.tools.process.Ports;

/** Private RabbitMQ nodes on this machine that act as one broker. One node will do. */
public final class BrokerCluster {
    private final List<ServerAccess> places;
    private final Map<Host, PortMapper> mappers = new HashMap<>();
    private final List<RabbitMqNode> nodes;

    /** @param places one for each node, all with the same passwords */
    public BrokerCluster(List<ServerAccess> places, Installer installer) {
        this.places = places;
        places.forEach(
                place -> mappers.putIfAbsent(place.host(), new PortMapper(place.home(), place.host(), installer)));
        var names = IntStream.range(0, places.size())
                .mapToObj(i -> "sms" + i + "@" + places.get(i).host().address())
                .toList();
        nodes = IntStream.range(0, places.size())
                .mapToObj(i -> new RabbitMqNode(
                        places.get(i),
                        installer,
                        requireNonNull(mappers.get(places.get(i).host())),
                        names.get(i),
                        names))
                .toList();
    }

    /** Fetches the programs, unless they are there. */
    public static void install(Installer installer) {
        RabbitMqPrograms.provide(installer);
    }

    /** Starts the nodes for the first time, and makes a vhost. */
    public void form(String vhost) {
        int mapperPort = Loopback.anyFreePort();
        mappers.values().forEach(mapper -> mapper.start(mapperPort));
        var cookie = places.getFirst().home().secret("erlang-cookie");
        for (int node = 0; node < nodes.size(); node++) {
            var home = places.get(node).home();
            home.folder("data/rabbitmq");
            home.write("data/rabbitmq/.erlang.cookie", cookie);
            start(node);
        }
        // A node answers a moment before it counts as running, and would never start a vhost that is made in that
        // moment.
        if (nodes.size() > 1
                && !(nodes.getLast().control("await_startup")
                        && nodes.getFirst().control("await_online_nodes", String.valueOf(nodes.size())))) {
            throw new UserError(tr("RabbitMQ's nodes did not form a cluster."));
        }
        admin(0).createVhost(vhost);
    }

    public void start(int node) {
        nodes.get(node).start(() -> isServing(node));
    }

    /** A node that is cut off from the majority stops serving, until it sees the others again. */
    public boolean isServing(int node) {
        var place = places.get(node);
        return place.host().accepts(place.ports().of(Ports.Port.AMQP))
                && admin(node).answers();
    }

    public Daemon daemon(int node) {
        return places.get(node).home().daemon("rabbitmq");
    }

    public BrokerAdmin admin(int node) {
        return new BrokerAdmin(places.get(node).backends());
    }

    /** With less free disk than this, such as {@code 50MB}, the node raises an alarm that blocks every publisher. */
    public void requireFreeDisk(int node, String amount) {
        if (!nodes.get(node).control("set_disk_free_limit", amount)) {
            throw new UserError(tr("rabbitmqctl could not set RabbitMQ's limit of free disk."));
        }
    }

    /** Of all nodes, without a vhost. */
    public String url() {
        return places.stream().map(place -> place.backends().amqpUrl()).collect(joining(","));
    }
}
