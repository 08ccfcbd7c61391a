package org.smsrelay.tools.server;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.Document;

/** The few MongoDB commands that setting up needs. */
public record DatabaseAdmin(String url) {

    /** Held here because loggers are weakly referenced. Without SLF4J the driver warns on the user's terminal. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.mongodb.driver");

    static {
        DRIVER_LOG.setLevel(Level.SEVERE);
    }

    static boolean namesADatabase(String url) {
        try {
            return new ConnectionString(url).getDatabase() != null;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Parsing loads the driver, so it is done here, where the driver's log is already quiet. */
    ConnectionString connectionString() {
        return new ConnectionString(url);
    }

    /** Whether the server answers and accepts the URL's login. */
    public boolean answers() {
        return succeeds(new Document("ping", 1));
    }

    /** Whether the account was made. MongoDB allows this without a login from loopback, while it has no account. */
    boolean createFirstUser(String user, String password) {
        return succeeds(new Document("createUser", user)
                .append("pwd", password)
                .append("roles", List.of("root"))
                .append("writeConcern", new Document("j", true)));
    }

    /** Whether the replica set was formed. */
    boolean initiate(String set, List<String> hosts) {
        var members = IntStream.range(0, hosts.size())
                .mapToObj(i -> new Document("_id", i).append("host", hosts.get(i)))
                .toList();
        return succeeds(new Document("replSetInitiate", new Document("_id", set).append("members", members)));
    }

    boolean isPrimary() {
        return hello().filter(hello -> hello.getBoolean("isWritablePrimary").getValue())
                .isPresent();
    }

    /** The server's own time, if it answers. */
    public Optional<Instant> time() {
        return hello().map(hello ->
                Instant.ofEpochMilli(hello.getDateTime("localTime").getValue()));
    }

    private Optional<BsonDocument> hello() {
        try (var client = connect()) {
            return Optional.of(client.getDatabase("admin").runCommand(new Document("hello", 1), BsonDocument.class));
        } catch (MongoException e) {
            return Optional.empty();
        }
    }

    public void dropDatabase(String name) {
        try (var client = connect()) {
            client.getDatabase(name).drop();
        }
    }

    private boolean succeeds(Document command) {
        try (var client = connect()) {
            client.getDatabase("admin").runCommand(command);
            return true;
        } catch (MongoException e) {
            return false;
        }
    }

    /** The database that the URL names, with the guarantees of the services' {@code Durability}, which gives the reasons. */
    public MongoDatabase databaseIn(MongoClient client) {
        Document hello = client.getDatabase("admin").runCommand(new Document("hello", 1));
        boolean standalone = Stream.of("setName", "isreplicaset", "msg").noneMatch(hello::containsKey);
        return client.getDatabase(requireNonNull(connectionString().getDatabase()))
                .withReadPreference(ReadPreference.primary())
                .withReadConcern(ReadConcern.MAJORITY)
                .withWriteConcern((standalone ? WriteConcern.W1 : WriteConcern.MAJORITY).withJournal(true));
    }

    /** The caller closes it. */
    public MongoClient connect() {
        return MongoClients.create(MongoClientSettings.builder()
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(5, SECONDS))
                .applyConnectionString(connectionString())
                .build());
    }
}
