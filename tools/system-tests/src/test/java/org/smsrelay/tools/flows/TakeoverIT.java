package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.OutboundMessage;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.engine.MessageStore;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Priority;
import org.smsrelay.common.months.ClosedMonths;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.MongoMapping;
import org.smsrelay.tools.system.Relay;
import org.springframework.scheduling.support.NoOpTaskScheduler;

/** The test plays a dispatcher that has taken a message from its queue and claimed it, and then comes to grief. */
class TakeoverIT {
    private static final String QUEUE = Topology.sendQueue(Priority.LOW);

    private final Relay relay = Relay.shared();
    private final Instant now = Clock.systemUTC().instant();
    private final String to = Relay.newNumber();
    private MongoClient mongo;
    private MessageLog log;
    private Channel channel;
    private Delivery delivery;
    private String id;

    @BeforeEach
    void takeAndClaim() throws Exception {
        var url = new ConnectionString(relay.system().backends().mongodbUrl());
        mongo = MongoClients.create(url);
        var database = mongo.getDatabase(url.getDatabase());
        var months = new ClosedMonths(new Caches(MongoMapping.operations(mongo, database), new NoOpTaskScheduler()));
        log = new MessageLog(database, months);
        var broker = new ConnectionFactory();
        broker.setUri(relay.system().backends().amqpUrl());
        channel = broker.newConnection().createChannel();
        var taken = new ConcurrentHashMap<String, Delivery>();
        channel.basicConsume(
                QUEUE,
                false,
                Map.of("x-priority", 1),
                (tag, one) -> taken.put(jobOf(one).id(), one),
                tag -> {});
        id = relay.send(Relay.notice(to, "priority", "low"));
        delivery = Relay.eventually().until(() -> taken.get(id), Objects::nonNull);
        append(event(
                1,
                Status.SENDING,
                WaitingFor.PLATFORM_ANSWER,
                now.plusSeconds(600),
                jobOf(delivery).message()));
    }

    @AfterEach
    void disconnect() {
        channel.getConnection().abort();
        mongo.close();
    }

    @Test
    void whatItAppendsAfterItsDeliveryWentToAnotherAndNeverPublishesIsNotLost() throws Exception {
        channel.close();
        awaitTheClaimBeingTakenUp();

        assertThat(append(event(2, Status.QUEUED, WaitingFor.WORKER, now, null)))
                .isTrue();

        relay.awaitStatus(id, "delivered");
        assertThat(relay.calls(to)).isOne();
    }

    @Test
    void aSendThatItParksAfterTheClaimIsTakenUpOnReplay() throws Exception {
        var parked = new AMQP.BasicProperties.Builder()
                .headers(Map.of(OutboundMessage.QUEUE_HEADER, QUEUE))
                .build();
        channel.basicPublish("", Topology.PARKED, parked, delivery.getBody());
        channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        channel.close();
        var listed = Relay.eventually()
                .until(
                        () -> relay.api()
                                .get("/v1/parked")
                                .path("messages")
                                .valueStream()
                                .filter(one -> one.path("queue").asString().equals(QUEUE))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();

        relay.api()
                .post(
                        "/v1/parked/replay",
                        Map.of("ids", List.of(listed.path("id").asString())));

        awaitTheClaimBeingTakenUp();
        assertThat(relay.calls(to)).isZero();
        append(event(2, Status.QUEUED, WaitingFor.WORKER, now, null));
        relay.awaitStatus(id, "delivered");
    }

    /** The real dispatcher announces the claim, and with that arms its deadline. */
    private void awaitTheClaimBeingTakenUp() {
        Relay.eventually()
                .until(() -> !relay.api()
                        .get("/v1/messages?status=sending&to=" + to)
                        .path("messages")
                        .isEmpty());
    }

    private boolean append(Event event) {
        return log.append(List.of(new MessageStore.NewEvent(History.empty(id), event, false)))
                .getFirst();
    }

    private static Job.Send jobOf(Delivery delivery) {
        return Json.MAPPER.readValue(delivery.getBody(), Job.Send.class);
    }

    private Event event(int sequence, Status status, WaitingFor what, Instant wakeAt, Message message) {
        return new Event(
                sequence, now, status, "aliyun", 1, null, null, null, what, wakeAt, "writer", null, null, message, null,
                null, null, null);
    }
}
