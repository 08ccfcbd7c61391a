package org.smsrelay.tools.sandbox;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.smsrelay.tools.sandbox.aliyun.SimulatedAliyun;
import org.smsrelay.tools.sandbox.fault.Faults;
import org.smsrelay.tools.sandbox.http.BadRequest;
import org.smsrelay.tools.sandbox.http.Router;
import org.smsrelay.tools.sandbox.inbox.Inbox;
import org.smsrelay.tools.sandbox.inbox.InboxRoutes;
import org.smsrelay.tools.sandbox.phone.SimulatedPhone;
import org.smsrelay.tools.sandbox.platform.FaultPlayer;
import org.smsrelay.tools.sandbox.platform.Pushes;
import org.smsrelay.tools.sandbox.platform.SimulatedAccount;
import org.smsrelay.tools.sandbox.platform.SimulatorContext;

/** A running sandbox. docs/sandbox.md describes its routes. */
public final class Sandbox implements AutoCloseable {
    /** The id and the secret of the simulated accounts, unless others are given. It guards nothing. */
    public static final String PUBLIC_KEY = "sandbox";

    /** Holds the largest drill, with its second attempts and unanswered requests. */
    private static final int INBOX_LIMIT = 300_000;

    private static final int BACKLOG = 1024;

    static {
        // The JDK's server takes these only as system properties, and reads them once.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "4096");
        System.setProperty("jdk.httpserver.maxConnections", "4096");
    }

    private final HttpServer server;
    private final ExecutorService threads;
    private final SimulatedPhone phone;
    private final Pushes pushes;
    private final Inbox inbox;
    private final Simulators simulators;

    private Sandbox(
            HttpServer server,
            ExecutorService threads,
            SimulatedPhone phone,
            Pushes pushes,
            Inbox inbox,
            Simulators simulators) {
        this.simulators = simulators;
        this.inbox = inbox;
        this.pushes = pushes;
        this.server = server;
        this.threads = threads;
        this.phone = phone;
    }

    /**
     * @param address port 0 takes any free port
     * @param keyId with {@code secret}, the one key that the simulated platforms accept
     * @param data a folder for the accounts and the simulated phone's journal, created if missing
     */
    public static Sandbox start(InetSocketAddress address, String keyId, String secret, Path data, Clock clock)
            throws IOException {
        var channels = new ConcurrentSkipListSet<>(List.of(SimulatedPhone.CHANNEL));
        var faults = new Faults(channels);
        var inbox = new Inbox(channels, INBOX_LIMIT);
        var pushes = new Pushes(clock);
        var phone = new SimulatedPhone(data, faults, inbox, clock);
        byte[] page = page();

        var router = new Router(clock);
        faults.addTo(router);
        pushes.addTo(router);
        phone.addTo(router);
        new InboxRoutes(inbox, clock).addTo(router);
        router.on("GET /health", call -> call.json(200, Map.of("status", "UP")));
        router.on("GET /", call -> call.page(page));
        router.on("GET /samples", call -> call.json(200, SimulatedAliyun.sampleTemplates()));
        var simulators = new Simulators(
                new SimulatorContext(
                        "",
                        keyId,
                        secret,
                        address,
                        router,
                        new FaultPlayer(faults, inbox, pushes),
                        inbox,
                        pushes,
                        clock),
                channels,
                Files.createDirectories(data).resolve("accounts.json"));
        router.on("PUT /accounts", call -> {
            BadRequest.unless(
                    secret.equals(PUBLIC_KEY), "This sandbox was given a key of its own, which it does not hand out");
            simulators.put(call);
        });

        var server = HttpServer.create(address, BACKLOG, "/", router);
        var threads = Executors.newVirtualThreadPerTaskExecutor();
        server.setExecutor(threads);
        server.start();
        return new Sandbox(server, threads, phone, pushes, inbox, simulators);
    }

    /** Opens an account, in place of any of that name, and gives the settings of a platform that uses it. */
    public Map<String, String> open(String name, SimulatedAccount.Factory factory) throws IOException {
        return simulators.open(name, factory, 0).settings(url());
    }

    /** Such as {@code http://127.0.0.1:8083}, with no slash at the end. */
    public URI url() {
        var host = server.getAddress().getHostString();
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort());
    }

    /** What the simulated channels took. */
    public Inbox inbox() {
        return inbox;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        simulators.close();
        pushes.close();
        phone.close();
    }

    private static byte[] page() throws IOException {
        try (var in = Objects.requireNonNull(Sandbox.class.getResourceAsStream("index.html"))) {
            return in.readAllBytes();
        }
    }
}
