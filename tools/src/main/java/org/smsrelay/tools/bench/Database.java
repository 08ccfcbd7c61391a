package org.smsrelay.tools.bench;

import static java.util.Objects.requireNonNull;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** The services' database, seen from outside. */
final class Database implements AutoCloseable {
    private final MongoClient client;
    private final MongoDatabase database;

    Database(String url) {
        client = MongoClients.create(url);
        database = client.getDatabase(requireNonNull(new ConnectionString(url).getDatabase()));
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
        return rows().countDocuments(
                        Filters.and(Filters.in("status", "SUBMITTED", "DELIVERED"), Filters.gt("_id", id)));
    }

    @Override
    public void close() {
        client.close();
    }
}
