package org.smsrelay.tools.chaos;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Host;
import org.smsrelay.tools.process.Loopback;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.TempHome;
import org.smsrelay.tools.process.Waiting;
import org.smsrelay.tools.sandbox.Sandbox;
import org.smsrelay.tools.sandbox.aliyun.SimulatedAliyun;
import org.smsrelay.tools.sandbox.inbox.Inbox;
import org.smsrelay.tools.sandbox.tencent.SimulatedTencent;
import org.smsrelay.tools.server.Backends;
import org.smsrelay.tools.server.BrokerCluster;
import org.smsrelay.tools.server.DatabaseCluster;
import org.smsrelay.tools.server.ServerAccess;
import org.smsrelay.tools.stack.Installation;
import org.smsrelay.tools.stack.Launcher;
import org.smsrelay.tools.stack.RunMode;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.stack.Services;

/** The system under test. The simulated platforms and radios are in this process, where no fault reaches their memory. */
final class DrillSystem implements AutoCloseable {
    static final int COPIES = 2;
    static final int PHONES = 3;

    /** Each dispatcher holds a connection of either line. */
    static final String SMPP = "line";

    static final String CMPP = "cmcc";
    static final String TWILIO = "abroad";
    static final String VOLCENGINE = "volc";

    /** These cannot be asked about a message whose answer was lost. */
    static final List<String> UNASKABLE = List.of(SMPP, CMPP, TWILIO, VOLCENGINE);

    static final List<String> PLATFORMS = Stream.concat(
                    UNASKABLE.stream(), Stream.of(SimulatedAliyun.TYPE, SimulatedTencent.TYPE))
            .toList();

    static final List<Service> SERVICES = Service.of(RunMode.LIVE);

    private static final String NAME = "sms-chaos";
    private static final int CLUSTER_SIZE = 3;

    /** None of the user's own settings get through: they could name a real robot or webhook. */
    private static final Map<String, String> SETTINGS = Map.of(
            "SMS_RECEIPTS_INTERVAL",
            "3s",
            "SMS_PHONE_LEASE",
            "15s",
            "SMS_MARKETING_HOURS",
            "00:00-24:00",
            "SMS_PLATFORMS",
            String.join(",", PLATFORMS),
            "SMS_LINE_TYPE",
            "smpp",
            "SMS_CMCC_TYPE",
            "cmpp",
            "SMS_ABROAD_TYPE",
            "twilio",
            "SMS_VOLC_TYPE",
            "volcengine",
            "SMS_CMCC_CONNECTIONS",
            String.valueOf(COPIES),
            "SMS_LINE_CONNECTIONS",
            String.valueOf(COPIES));

    private final int nodes;
    private final @Nullable NodeNetwork network;
    private final List<Ports> ports;
    private final List<ServerAccess> places;
    private final BrokerCluster broker;
    private final DatabaseCluster database;
    private final Installation installation;
    private final Services services;
    private final Sandbox sandbox;
    private final List<DrillPhone> phones = new ArrayList<>();

    DrillSystem(TempHome tempHome, Ports first, boolean cluster, Installer installer, Clock clock) throws IOException {
        nodes = cluster ? CLUSTER_SIZE : 1;
        network = cluster ? new NodeNetwork(installer) : null;
        ports = freeFrom(first).limit(Math.max(COPIES, nodes)).toList();
        places = IntStream.range(0, nodes)
                .mapToObj(node -> placeOf(tempHome, node))
                .toList();
        broker = new BrokerCluster(places, installer);
        database = new DatabaseCluster(places, installer);
        var backends = new Backends(broker.url(), places.getFirst().rabbitmqUiUrl(), database.url(NAME));
        installation = new Installation(tempHome.home(), ports.getFirst(), RunMode.SANDBOX, backends.withVhost(NAME));
        services = new Services(Launcher.project(), installation, line -> {});
        sandbox = Sandbox.start(
                new InetSocketAddress(
                        InetAddress.getLoopbackAddress(), ports.getFirst().of(Ports.Port.SANDBOX)),
                Sandbox.PUBLIC_KEY,
                Sandbox.PUBLIC_KEY,
                tempHome.home().folder("sandbox"),
                clock);
    }

    /** Runs of ten free ports. */
    private static Stream<Ports> freeFrom(Ports first) {
        return IntStream.iterate(first.base(), base -> base + Ports.Port.values().length)
                .mapToObj(base -> Ports.parse(String.valueOf(base)))
                .filter(run -> Stream.of(Ports.Port.values()).map(run::of).allMatch(Loopback::isFree));
    }

    /** The nodes of a cluster share their passwords. */
    private ServerAccess placeOf(TempHome tempHome, int node) {
        var home = tempHome.inner("node-" + node);
        Stream.of("rabbitmq-password", "mongodb-password")
                .forEach(secret -> home.remember(secret, tempHome.home().secret(secret)));
        return new ServerAccess(home, ports.get(node), network == null ? Host.LOCAL : network.add(home));
    }

    void start(Clock clock) throws IOException {
        SERVICES.forEach(services::install);
        Waiting.forAll(List.of(() -> broker.form(NAME), database::form));
        Waiting.forAll(IntStream.range(0, COPIES)
                .<Runnable>mapToObj(copy -> () -> forEachService(service -> start(service, copy)))
                .toList());
        var bridges = ports.stream()
                .limit(COPIES)
                .map(copy -> URI.create(copy.url(Ports.Port.BRIDGE)))
                .toList();
        for (int i = 0; i < PHONES; i++) {
            var name = "phone-" + i;
            var token = api(0).post("/v1/phones", Map.of("name", name))
                    .path("token")
                    .asString();
            var phone = new DrillPhone(
                    installation.home().folder("phones").resolve(name), new Uplink(bridges, token, i), inbox(), clock);
            phones.add(phone);
            phone.switchOn();
        }
    }

    void start(Service service, int copy) {
        services.startCopy(service, ports.get(copy), SETTINGS);
    }

    Daemon daemon(Service service, int copy) {
        return services.copy(service, ports.get(copy));
    }

    /** A service that no fault is holding down must be running. */
    void requireRunning(Service service, int copy) {
        var daemon = daemon(service, copy);
        if (!daemon.isRunning()) {
            throw new UserError("A service ended by itself.\n" + daemon.log().excerpt(0));
        }
    }

    static void forEachService(Consumer<Service> step) {
        Waiting.forAll(SERVICES.stream()
                .<Runnable>map(service -> () -> step.accept(service))
                .toList());
    }

    /** Successive numbers take turns at the copies, as behind a load balancer. */
    ApiClient api(int turn) {
        return api(turn, installation.adminKey());
    }

    ApiClient api(int turn, String key) {
        return new ApiClient(ports.get(turn % COPIES).url(Ports.Port.API), key);
    }

    /** Publishes to the exchange through one of the nodes, and says whether the broker confirmed it. */
    boolean publish(int turn, String messageId, String body) {
        var answer = broker.admin(turn % nodes)
                .call(
                        "POST",
                        "exchanges/" + NAME + "/sms/publish",
                        Map.of(
                                "routing_key",
                                "send",
                                "properties",
                                Map.of("message_id", messageId, "delivery_mode", 2),
                                "payload",
                                body,
                                "payload_encoding",
                                "string"));
        return answer.status() == 200 && answer.json().path("routed").asBoolean(false);
    }

    /** Purges every delay queue, through one of the nodes. */
    void purgeDelayQueues(int turn) {
        var admin = broker.admin(turn % nodes);
        var queues = admin.call("GET", "queues/" + NAME + "?columns=name", null)
                .json()
                .valueStream()
                .map(queue -> queue.path("name").asString(""))
                .filter(name -> name.startsWith("sms.delay."))
                .toList();
        if (queues.isEmpty()) {
            throw new UserError("RabbitMQ lists no delay queue.");
        }
        for (var queue : queues) {
            if (admin.call("DELETE", "queues/" + NAME + "/" + queue + "/contents", null)
                            .status()
                    != 204) {
                throw new UserError("RabbitMQ did not purge " + queue + ".");
            }
        }
    }

    /** Kills every node, deletes its data, and starts a new broker with an empty vhost at the same addresses. */
    void wipeBroker() throws IOException {
        IntStream.range(0, nodes).forEach(node -> broker.daemon(node).kill());
        for (var place : places) {
            FileUtils.deleteDirectory(place.home().folder("data/rabbitmq").toFile());
        }
        broker.form(NAME);
    }

    /** A service declares its bindings after all its queues. */
    void requireDeclared() {
        var bindings = broker.admin(0).call("GET", "exchanges/" + NAME + "/sms/bindings/source", null);
        if (bindings.status() != 200 || bindings.json().isEmpty()) {
            throw new UserError("The services did not declare their queues again.");
        }
    }

    /** The sandbox's control routes. */
    ApiClient platforms() {
        return installation.sandbox();
    }

    Inbox inbox() {
        return sandbox.inbox();
    }

    DrillPhone phone(int index) {
        return phones.get(index);
    }

    int nodes() {
        return nodes;
    }

    NodeNetwork network() {
        return requireNonNull(network, "only a cluster has a network");
    }

    BrokerCluster broker() {
        return broker;
    }

    DatabaseCluster database() {
        return database;
    }

    @Override
    public void close() {
        phones.forEach(DrillPhone::switchOff);
        sandbox.close();
    }
}
