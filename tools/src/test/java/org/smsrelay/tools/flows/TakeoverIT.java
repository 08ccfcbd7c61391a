package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClients;
import com.rabbitmq.client.ConnectionFactory;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.lifecycle.Event;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.Priority;
import org.smsrelay.tools.system.Relay;

/** The test plays a dispatcher that loses its connection to the broker, goes on working, and dies before it publishes. */
class TakeoverIT {
    private final Relay relay = Relay.shared();
    private final Instant now = Clock.systemUTC().instant();
    private final String to = Relay.newNumber();

    @Test
    void whatItAppendsAfterItsDeliveryWentToAnotherIsNotLost() throws Exception {
        var url = new ConnectionString(relay.system().backends().mongodbUrl());
        var broker = new ConnectionFactory();
        broker.setUri(relay.system().backends().amqpUrl());
        try (var mongo = MongoClients.create(url)) {
            var log = new MessageLog(mongo.getDatabase(url.getDatabase()));
            String id;
            try (var connection = broker.newConnection()) {
                var taken = new ConcurrentHashMap<String, Job.Send>();
                connection
                        .createChannel()
                        .basicConsume(
                                Topology.sendQueue(Priority.LOW),
                                false,
                                Map.of("x-priority", 1),
                                (tag, delivery) -> {
                                    var job = Json.MAPPER.readValue(delivery.getBody(), Job.Send.class);
                                    taken.put(job.id(), job);
                                },
                                tag -> {});
                id = relay.send(Relay.notice(to, "priority", "low"));
                var message = Relay.eventually()
                        .until(() -> taken.get(id), Objects::nonNull)
                        .message();
                log.append(id, event(1, Status.SENDING, WaitingFor.PLATFORM_ANSWER, now.plusSeconds(600), message));
            }
            // A claim is listed once the real dispatcher has handled the redelivery.
            Relay.eventually()
                    .until(() -> !relay.api()
                            .get("/v1/messages?status=sending&to=" + to)
                            .path("messages")
                            .isEmpty());

            assertThat(log.append(id, event(2, Status.QUEUED, WaitingFor.WORKER, now, null)))
                    .isTrue();

            relay.awaitStatus(id, "delivered");
            assertThat(relay.calls(to)).isOne();
        }
    }

    private Event event(int sequence, Status status, WaitingFor what, Instant wakeAt, Message message) {
        return new Event(
                sequence, now, status, "aliyun", 1, null, null, null, what, wakeAt, "writer", null, null, message, null,
                null);
    }
}
