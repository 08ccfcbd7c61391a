package org.smsrelay.tools.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.system.Relay.eventually;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.store.Durability;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.TempHome;
import org.smsrelay.tools.system.FreePorts;
import org.smsrelay.tools.system.TestServers;

/** Each test has a mongod of its own. The services and the restore must get the same from it. */
class DurabilityIT {

    private static final String BEFORE_FLUSH = "pauseJournalFlusherBeforeFlush";

    private final Ports ports = FreePorts.next();
    private final String host = "127.0.0.1:" + ports.of(Ports.Port.MONGODB);
    private final DatabaseAdmin admin = new DatabaseAdmin("mongodb://" + host + "/sms?directConnection=true");
    private TempHome home;

    @BeforeEach
    void makeHome() throws IOException {
        home = new TempHome("sms-test", false);
    }

    @AfterEach
    void endServer() throws IOException {
        home.close();
    }

    @Test
    void aStandaloneServerAcknowledgesAWriteOnlyOnceItsJournalHasIt() {
        start("--setParameter=enableTestCommands=1");
        try (var client = admin.connect()) {
            for (MongoDatabase database : bothWays(client)) {
                var events = database.getCollection("events");
                var event = new Document("number", events.countDocuments());
                pauseJournal(client);

                var write = CompletableFuture.runAsync(() -> events.insertOne(new Document(event)));

                eventually().until(() -> events.countDocuments(event) == 1);
                eventually().during(Duration.ofSeconds(1)).until(() -> !write.isDone());
                setFailPoint(client, "off");
                eventually().until(write::isDone);
                assertThat(write).isCompleted();
            }
        }
    }

    @Test
    void aReplicaSetIsAskedForAMajorityEvenBeforeItIsFormed() {
        start("--replSet=sms");
        try (var client = admin.connect()) {
            var unformed = bothWays(client);
            assertThat(admin.initiate("sms", List.of(host))).isTrue();
            eventually().until(admin::isPrimary);

            assertThat(Stream.concat(unformed.stream(), bothWays(client).stream()))
                    .extracting(MongoDatabase::getWriteConcern)
                    .containsOnly(WriteConcern.MAJORITY.withJournal(true));
        }
    }

    private void start(String flag) {
        new NativeMongoDb(new ServerAccess(home.home(), ports), TestServers.INSTALLER)
                .start(List.of(flag), admin::answers);
    }

    private List<MongoDatabase> bothWays(MongoClient client) {
        return List.of(Durability.appliedTo(client.getDatabase("sms")), admin.databaseIn(client));
    }

    private static void pauseJournal(MongoClient client) {
        long entered = setFailPoint(client, "alwaysOn");
        client.getDatabase("admin")
                .runCommand(new Document("waitForFailPoint", BEFORE_FLUSH)
                        .append("timesEntered", entered + 1)
                        .append("maxTimeMS", 60_000));
    }

    /** Gives how often it has been entered. */
    private static long setFailPoint(MongoClient client, String mode) {
        return client.getDatabase("admin")
                .runCommand(new Document("configureFailPoint", BEFORE_FLUSH).append("mode", mode))
                .get("count", Number.class)
                .longValue();
    }
}
