package org.smsrelay.common.phones;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import java.util.Optional;
import java.util.function.Supplier;
import org.bson.codecs.pojo.annotations.BsonId;
import org.smsrelay.common.store.Mongo;
import org.smsrelay.common.work.Unavailable;
import org.springframework.stereotype.Component;

/** The bridge's own certificate. It is in MongoDB, so that all bridges show the same one and pairing links can name it. */
@Component
public final class BridgeIdentity {
    private static final String ID = "bridge-certificate";

    private final MongoCollection<Stored> collection;

    /** {@code certificate} is DER in Base64, and {@code sealedKey} PKCS #8 in Base64, encrypted. */
    public record Stored(@BsonId String id, String certificate, String sealedKey, String fingerprint) {
        public static Stored of(String certificate, String sealedKey, String fingerprint) {
            return new Stored(ID, certificate, sealedKey, fingerprint);
        }
    }

    BridgeIdentity(MongoDatabase database) {
        this.collection = database.getCollection("installation", Stored.class);
    }

    public Optional<Stored> find() {
        return Mongo.byId(collection, ID);
    }

    /** Of two bridges that start together, both get the one that was stored first. */
    public Stored findOr(Supplier<Stored> generate) {
        return find().or(() -> {
                    Mongo.insertOnce(collection, generate.get());
                    return find();
                })
                .orElseThrow(() -> new Unavailable("MongoDB does not show the certificate yet.", null));
    }
}
