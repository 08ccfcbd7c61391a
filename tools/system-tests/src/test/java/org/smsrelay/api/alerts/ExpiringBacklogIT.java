package org.smsrelay.api.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClients;
import java.time.Instant;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.index.Due;
import org.smsrelay.common.index.DueMessages;
import org.smsrelay.common.index.MessageIndex;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.smsrelay.tools.system.TestServers;

class ExpiringBacklogIT {
    private static final Instant NOW = Instant.parse("2030-01-31T12:00:00Z");

    @Test
    void itCountsOnlyWhatIsUnsentOverdueAndAboutToExpire() {
        var url = new ConnectionString(TestServers.shared().fresh().mongodbUrl());
        try (var client = MongoClients.create(url)) {
            var database = client.getDatabase(url.getDatabase());
            var rows = database.getCollection("current");
            var detector = new ExpiringBacklog(new DueMessages(database, new MessageIndex(database)));

            rows.insertMany(List.of(
                    atRisk().append("sendAt", NOW.minusSeconds(119)),
                    atRisk().append("expiresAt", NOW.plusSeconds(3601)),
                    atRisk().append("expiresAt", NOW.minusSeconds(1)),
                    atRisk().append("waitingFor", WaitingFor.RECEIPT),
                    atRisk().append("waitingFor", WaitingFor.MARKETING_HOURS),
                    atRisk().append("sender", SmsTarget.SENDER)));
            assertThat(detector.look(NOW)).isEmpty();

            rows.insertMany(List.of(atRisk(), atRisk().append("waitingFor", WaitingFor.WORKER)));
            assertThat(detector.look(NOW)).containsExactly(AlertFinding.of("", Trouble.of("expiring", 2)));

            rows.insertOne(atRisk().append("waitingFor", WaitingFor.SEND_TIME)
                    .append(
                            "due",
                            new Document("group", "JOB/sms.send.normal/scheduled/shop")
                                    .append("at", NOW.minusSeconds(121).plus(Due.GRACE))));
            assertThat(detector.look(NOW)).containsExactly(AlertFinding.of("", Trouble.of("expiring", 3)));
        }
    }

    private static Document atRisk() {
        return new Document("waitingFor", WaitingFor.RETRY)
                .append("sendAt", NOW.minusSeconds(121))
                .append("expiresAt", NOW.plusSeconds(3599))
                .append("sender", "shop")
                .append("due", new Document("group", "JOB/sms.send.normal//shop").append("at", NOW));
    }
}
