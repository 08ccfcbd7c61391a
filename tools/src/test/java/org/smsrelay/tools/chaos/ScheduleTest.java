package org.smsrelay.tools.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    @Test
    void theSeedDecidesTheSchedule() {
        assertThat(Schedule.draw(1, 33, false))
                .isEqualTo(Schedule.draw(1, 33, false))
                .isNotEqualTo(Schedule.draw(2, 33, false));
    }

    @Test
    void seventeenFaultsCoverEveryKindAndAClusterLosesItsNodesLast() {
        var mishaps = Schedule.draw(1, 17, true).blows().stream()
                .map(Schedule.Blow::mishap)
                .toList();
        assertThat(mishaps)
                .containsExactlyInAnyOrder(Mishap.values())
                .endsWith(Mishap.BROKER_NODE_LOST, Mishap.DATABASE_MEMBER_LOST);
    }

    @Test
    void theSharesOfTrafficAddUpToAllThatWasAskedFor() {
        assertThat(Stream.of(Errand.values())
                        .flatMap(errand -> errand.requests(20_000).stream())
                        .mapToInt(size -> size)
                        .sum())
                .isEqualTo(20_000);
    }
}
