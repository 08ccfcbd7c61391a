package org.smsrelay.dispatcher.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.types.ObjectId;
import org.smsrelay.common.broker.OutboundMessage;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.store.Mongo;
import org.smsrelay.common.work.Batcher;
import org.smsrelay.dispatcher.health.Heartbeat;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The collection {@code waiting_pushes}: receipts and replies that have to be tried again, and that no platform would tell
 * us a second time. In a delay queue a purge would lose them, since the sweep cannot make them again from the log.
 */
@Component
final class WaitingPushes {
    private static final int PAGE = 500;

    private final MongoCollection<WaitingPush> collection;
    private final Batcher<WaitingPush, WaitingPush> inserts;
    private final Heartbeat heartbeat;
    private final Publisher publisher;
    private final Secret secret;
    private final Clock clock;

    /** @param sealed the {@link Push}, encrypted since it holds a number */
    public record WaitingPush(@BsonId ObjectId id, Instant dueAt, String sealed) {}

    WaitingPushes(MongoDatabase database, Heartbeat heartbeat, Publisher publisher, Secret secret, Clock clock) {
        this.collection = database.getCollection("waiting_pushes", WaitingPush.class);
        this.inserts = new Batcher<>(Mongo.NAME, Batcher.Linger.upTo(100), List.of(this::insert));
        this.heartbeat = heartbeat;
        this.publisher = publisher;
        this.secret = secret;
        this.clock = clock;
    }

    void add(Push push, Instant due) {
        inserts.call(new WaitingPush(new ObjectId(), due, secret.encrypt(Json.MAPPER.writeValueAsString(push))));
    }

    /** A crash between publishing and deleting only repeats them. */
    @Scheduled(fixedDelay = 1000)
    void publishDue() {
        boolean more = heartbeat.isLeader();
        while (more) {
            Instant now = clock.instant();
            List<WaitingPush> page = Mongo.call(
                    () -> collection.find(Filters.lte("dueAt", now)).limit(PAGE).into(new ArrayList<>()));
            if (!page.isEmpty()) {
                publisher.publish(page.stream()
                        .map(waiting -> OutboundMessage.at(
                                now,
                                Topology.PUSHES,
                                secret.decrypt(waiting.sealed()).getBytes(UTF_8),
                                now))
                        .toList());
                Mongo.run(() -> collection.deleteMany(
                        Filters.in("_id", page.stream().map(WaitingPush::id).toList())));
            }
            more = page.size() == PAGE;
        }
    }

    private List<WaitingPush> insert(List<WaitingPush> batch) {
        collection.insertMany(batch);
        return batch;
    }
}
