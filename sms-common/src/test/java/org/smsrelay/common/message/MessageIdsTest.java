package org.smsrelay.common.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageIdsTest {
    private final MessageIds ids = new MessageIds(new Secret("s".repeat(32)));

    @Test
    void anIdTellsItsTimeAndItsSenderAndCannotBeAltered() {
        var random = new Random(3);
        for (int i = 0; i < 500; i++) {
            var at = Instant.ofEpochMilli(random.nextLong(4_000_000_000_000L));
            boolean scheduled = random.nextBoolean();
            var id = ids.mint(at, scheduled, random.nextLong(), "学校");
            var altered = new StringBuilder(id);
            int place = random.nextInt(id.length());
            altered.setCharAt(place, id.charAt(place) == '0' ? '1' : '0');

            assertThat(MessageIds.acceptedAt(id)).isEqualTo(at);
            assertThat(MessageIds.wasScheduled(id)).isEqualTo(scheduled);
            assertThat(id).isBetween(MessageIds.lowestAt(at), MessageIds.lowestAt(at.plusMillis(1)));
            assertThat(ids.belongsTo(id, "学校")).isTrue();
            assertThat(ids.belongsTo(id, "shop")).isFalse();
            assertThat(ids.isOurs(altered.toString())).isFalse();
            assertThat(AttemptId.parse(new AttemptId(id, i + 1).toString())).contains(new AttemptId(id, i + 1));
        }
    }
}
