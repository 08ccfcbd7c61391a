package org.smsrelay.tools.bench;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.smsrelay.tools.server.DatabaseAdmin;

/** The services' database, seen from outside. */
final class Database implements AutoCloseable {
    private static final Bson SENT = Filters.in("status", "SUBMITTED", "DELIVERED");
    private static final String COUNTRY = "+86";

    private final MongoClient client;
    private final MongoDatabase database;

    Database(String url) {
        var admin = new DatabaseAdmin(url);
        client = admin.connect();
        database = admin.databaseIn(client);
    }

    MongoCollection<Document> collection(String name) {
        return database.getCollection(name);
    }

    void run(Document command) {
        database.runCommand(command);
    }

    MongoCollection<Document> rows() {
        return collection("current");
    }

    /** The log's collections. */
    List<String> months() {
        return database.listCollectionNames().into(new ArrayList<>()).stream()
                .filter(name -> name.matches("sms_[0-9]{6}"))
                .toList();
    }

    long events() {
        return months().stream()
                .mapToLong(month -> collection(month).estimatedDocumentCount())
                .sum();
    }

    /** Ids sort by time, so those of later messages are above it. */
    String newestId() {
        var newest = rows().find().sort(Sorts.descending("_id")).first();
        return newest == null ? "" : newest.getString("_id");
    }

    /** The rows above that id which show that a platform has the message. */
    long sentAfter(String id) {
        return rows().countDocuments(Filters.and(SENT, Filters.gt("_id", id)));
    }

    /** Those of the numbers whose row shows that a platform has the message. */
    Set<Long> sentAmong(Collection<Long> numbers) {
        return rows().find(Filters.and(
                        Filters.in(
                                "to",
                                numbers.stream().map(number -> COUNTRY + number).toList()),
                        SENT))
                .hint(Indexes.ascending("to", "_id"))
                .projection(Projections.include("to"))
                .map(row -> Long.valueOf(row.getString("to").substring(COUNTRY.length())))
                .into(new HashSet<>());
    }

    /** Makes the sweep forget every unfinished message, and says how many there were. */
    long forgetDueTimes() {
        return rows().updateMany(Filters.gt("due.group", ""), Updates.unset("due"))
                .getModifiedCount();
    }

    /** Writes out now what MongoDB would write within the next minute. */
    void checkpoint() {
        client.getDatabase("admin").runCommand(new Document("fsync", 1));
    }

    @Override
    public void close() {
        client.close();
    }
}
