package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newNumber;
import static org.smsrelay.tools.system.Relay.notice;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.log.MessageLog;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.message.Priority;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.months.ClosedMonths;
import org.smsrelay.tools.system.Relay;

/** The broker loses jobs or queues, and the log loses or garbles events. */
class RecoveryIT {
    private final Relay relay = Relay.shared();
    private final String to = newNumber();

    @BeforeEach
    @AfterEach
    void clearTheTraces() {
        relay.api().post("/v1/parked/discard", Map.of("all", true));
        relay.inDatabase(database -> database.getCollection("installation").deleteOne(Filters.eq("lost-jobs")));
    }

    @Test
    void deletedQueuesAreDeclaredAgain() throws Exception {
        relay.onBroker(channel -> {
            for (String queue : List.of(Topology.sendQueue(Priority.NORMAL), Topology.RECEIPTS, Topology.TIMER)) {
                channel.queueDelete(queue);
            }
        });

        var once = Map.of("Idempotency-Key", to);
        var accepted = eventually()
                .until(
                        () -> relay.api().raw("POST", "/v1/messages", notice(to), once),
                        answer -> answer.status() == 202);

        relay.awaitStatus(accepted.json().at("/messages/0/id").asString(), "delivered");
        assertThat(relay.calls(to)).isOne();
    }

    @Test
    void jobsWhoseHistoryIsGoneAreParkedAndTheRestFlows() throws Exception {
        var ids = new MessageIds(new Secret(relay.system().installation().secret()));
        var now = Clock.systemUTC().instant();
        relay.onBroker(channel -> {
            for (int i = 0; i < 1600; i++) {
                var job = new Job.Send(ids.mint(now, true, i, "admin"), 1, Priority.NORMAL, null);
                channel.basicPublish("", job.queue(), null, Json.bytes(job));
            }
        });

        relay.awaitStatus(relay.send(notice(to)), "delivered");

        eventually()
                .until(() ->
                        relay.api().get("/v1/status").at("/queues/sms.parked").asInt() == 1600);
        assertThat(relay.api().get("/v1/parked").at("/messages/0/reason").asString())
                .contains("the log lacks its event 1");
    }

    @Test
    void anEventThatCannotBeDecodedIsParkedWithItsCauseAndItsListGoesOn() {
        var ids = relay.sendAll(notice(List.of(to, newNumber(), newNumber()), "delay", "4s"));
        relay.awaitLogged(ids.getFirst());

        setStatus(ids.getFirst(), "TELEPORTED");

        ids.stream().skip(1).forEach(id -> relay.awaitStatus(id, "delivered"));
        var parked =
                eventually().until(() -> relay.api().get("/v1/parked").path("messages"), found -> !found.isEmpty());
        assertThat(column(parked, "reason"))
                .singleElement()
                .asString()
                .contains(ids.getFirst(), "cannot be decoded", "TELEPORTED");

        setStatus(ids.getFirst(), "SCHEDULED");
        relay.api().post("/v1/parked/replay", Map.of("all", true));
        relay.awaitStatus(ids.getFirst(), "delivered");
    }

    private void setStatus(String id, String status) {
        relay.inDatabase(database -> database.getCollection(MessageLog.collectionOf(ClosedMonths.monthOf(id)))
                .updateOne(Filters.eq(id + ":0001"), Updates.set("event.status", status)));
    }
}
