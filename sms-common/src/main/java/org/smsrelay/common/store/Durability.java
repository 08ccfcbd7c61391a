package org.smsrelay.common.store;

import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoDatabase;
import java.util.stream.Stream;
import org.bson.Document;

/** The log is a lock, so its guarantees are fixed here, whatever the URL asks for. */
public final class Durability {

    private Durability() {}

    /**
     * The database, with writes that are acknowledged only once they would outlive a crash or a failover. A standalone
     * MongoDB 8.0 acknowledges {@code w: "majority"} before its journal has the write, even with {@code j: true}
     * ({@code waitForWriteConcern} leaves the waiting to replication), so it is asked for {@code w: 1}.
     */
    public static MongoDatabase appliedTo(MongoDatabase database) {
        Document hello = database.runCommand(new Document("hello", 1));
        boolean standalone = Stream.of("setName", "isreplicaset", "msg").noneMatch(hello::containsKey);
        return database.withReadPreference(ReadPreference.primary())
                .withReadConcern(ReadConcern.MAJORITY)
                .withWriteConcern((standalone ? WriteConcern.W1 : WriteConcern.MAJORITY).withJournal(true));
    }
}
