package org.smsrelay.tools.server;

import static org.smsrelay.tools.Words.tr;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Host;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.Waiting;

/**
 * Private MongoDB servers on this machine: a replica set, or a plain server if there is only one. A set asks for no login,
 * so it belongs in a network that nobody else can reach.
 */
public final class DatabaseCluster {
    private static final String SET = "sms";
    private static final Duration ELECTION_LIMIT = Duration.ofMinutes(2);

    private final List<ServerAccess> places;
    private final Installer installer;

    /** @param places one for each member, all with the same passwords */
    public DatabaseCluster(List<ServerAccess> places, Installer installer) {
        if (places.size() > 1 && places.stream().anyMatch(place -> place.host().equals(Host.LOCAL))) {
            throw new IllegalArgumentException("A replica set needs a network of its own");
        }
        this.places = places;
        this.installer = installer;
    }

    /** Fetches the program, unless it is there. */
    public static void install(Installer installer) {
        MongoDbProgram.provide(installer);
    }

    /** Starts the members for the first time, and makes the account. */
    public void form() {
        startAll();
        if (isSet() && !admin(0).initiate(SET, hosts())) {
            throw new UserError(tr("MongoDB's members did not form a replica set."));
        }
        if (!admin(primary()).createFirstUser(ServerAccess.USER, password())) {
            throw new UserError(tr("MongoDB did not make its first account."));
        }
    }

    public void startAll() {
        Waiting.forAll(
                members().<Runnable>mapToObj(member -> () -> start(member)).toList());
    }

    public void start(int member) {
        var place = places.get(member);
        // With a login required, only loopback could form the set.
        var flags = isSet()
                ? List.of(
                        "--replSet=" + SET,
                        "--oplogSize=256",
                        // The members share one machine's processors, so they copy in fewer and larger batches.
                        "--setParameter=replWriterThreadCount=1",
                        "--setParameter=oplogBatchDelayMillis=30")
                : List.of("--auth");
        new NativeMongoDb(place, installer).start(flags, admin(member)::answers);
    }

    /** The member that takes writes, once there is one. */
    public int primary() {
        var found = new AtomicInteger();
        if (!Waiting.until(ELECTION_LIMIT, () -> {
            found.set(members().filter(this::isPrimary).findFirst().orElse(-1));
            return found.get() >= 0;
        })) {
            throw new UserError(tr("MongoDB has no primary."));
        }
        return found.get();
    }

    public boolean isPrimary(int member) {
        return daemon(member).isRunning() && admin(member).isPrimary();
    }

    public Daemon daemon(int member) {
        return places.get(member).home().daemon("mongodb");
    }

    public IntStream members() {
        return IntStream.range(0, places.size());
    }

    public String url(String database) {
        return "mongodb://%s:%s@%s/%s?authSource=admin%s"
                .formatted(
                        ServerAccess.USER,
                        password(),
                        String.join(",", hosts()),
                        database,
                        isSet() ? "&replicaSet=" + SET : "");
    }

    private boolean isSet() {
        return places.size() > 1;
    }

    private String password() {
        return places.getFirst().databasePassword();
    }

    private List<String> hosts() {
        return places.stream()
                .map(place -> place.host().address() + ":" + place.ports().of(Ports.Port.MONGODB))
                .toList();
    }

    private DatabaseAdmin admin(int member) {
        return new DatabaseAdmin("mongodb://" + hosts().get(member) + "/?directConnection=true");
    }
}
