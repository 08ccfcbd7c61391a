package org.smsrelay.common.store;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Updates;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.smsrelay.common.message.Secret;
import org.springframework.boot.mongodb.autoconfigure.MongoClientSettingsBuilderCustomizer;
import org.springframework.boot.mongodb.autoconfigure.MongoConnectionDetails;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.mongodb.core.MongoOperations;

/** Connects to MongoDB. */
@Configuration(proxyBeanMethods = false)
class MongoConfiguration {
    @Bean
    MongoClientSettingsBuilderCustomizer failFast() {
        return client -> client.applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(3, TimeUnit.SECONDS))
                .applyToConnectionPoolSettings(pool -> pool.maxWaitTime(5, TimeUnit.SECONDS))
                .applyToSocketSettings(
                        socket -> socket.connectTimeout(3, TimeUnit.SECONDS).readTimeout(20, TimeUnit.SECONDS));
    }

    /** Waits until MongoDB answers, since no service can do anything before it has read its keys and channels. */
    @Bean
    MongoDatabase database(MongoClient client, MongoConnectionDetails connection, Secret secret) {
        String name = connection.getConnectionString().getDatabase();
        if (name == null) {
            throw new IllegalArgumentException(
                    "sms.mongodb-url (SMS_MONGODB_URL) must name a database, as in mongodb://host/sms.");
        }
        MongoDatabase database = Mongo.atStart(() -> Durability.appliedTo(client.getDatabase(name)));
        requireSameSecret(database, secret);
        return database;
    }

    @Bean
    MongoOperations mongoOperations(MongoClient client, MongoDatabase database) {
        return MongoMapping.operations(client, database);
    }

    /** Under another secret, ids would be disowned and waiting codes unreadable. */
    private static void requireSameSecret(MongoDatabase database, Secret secret) {
        String ours = secret.macHex("fingerprint", "");
        Document stored = Mongo.atStart(() -> requireNonNull(database.getCollection("installation")
                .findOneAndUpdate(
                        Filters.eq("secret"),
                        Updates.setOnInsert("fingerprint", ours),
                        new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER))));
        if (!ours.equals(stored.getString("fingerprint"))) {
            throw new IllegalStateException(
                    "sms.secret (SMS_SECRET) is not the one that this database was set up with.");
        }
    }
}
