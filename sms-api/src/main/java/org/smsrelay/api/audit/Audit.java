package org.smsrelay.api.audit;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.store.Mongo;
import org.springframework.stereotype.Component;

/** The collection {@code audit}, which is only added to. */
@Component
final class Audit {
    private final MongoCollection<Entry> entries;

    /**
     * @param id sorts by time
     * @param who the key's name
     * @param action the method and the route's pattern
     */
    public record Entry(
            @BsonId String id,
            Instant at,
            String who,
            String keyId,
            String action,
            @Nullable String target,
            Map<String, String> detail) {}

    Audit(MongoDatabase database) {
        this.entries = database.getCollection("audit", Entry.class);
    }

    void add(Instant at, ApiKey key, String action, @Nullable String target, Map<String, String> detail) {
        Mongo.insertOnce(
                entries,
                new Entry(MessageIds.lowestAt(at) + new ObjectId(), at, key.name(), key.id(), action, target, detail));
    }

    List<Entry> newest(String before, int limit) {
        return Mongo.call(() -> entries.find(before.isEmpty() ? Filters.empty() : Filters.lt("_id", before))
                .sort(Sorts.descending("_id"))
                .limit(limit)
                .into(new ArrayList<>()));
    }
}
