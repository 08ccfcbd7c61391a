package org.smsrelay.tools.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultScheduleTest {
    private static final Duration TRAFFIC = Duration.ofSeconds(200);

    @Test
    void theSeedDecidesTheSchedule() {
        assertThat(FaultSchedule.draw(1, 33, TRAFFIC, false))
                .isEqualTo(FaultSchedule.draw(1, 33, TRAFFIC, false))
                .isNotEqualTo(FaultSchedule.draw(2, 33, TRAFFIC, false));
    }

    @Test
    void eighteenFaultsCoverEveryKindAndAClusterLosesItsNodesLast() {
        var kinds = FaultSchedule.draw(1, 18, TRAFFIC, true).faults().stream()
                .map(ScheduledFault::kind)
                .toList();
        assertThat(kinds)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Stream.of(FaultKind.values()), Stream.of(FaultKind.NODE_PARTITIONED))
                                .toList())
                .endsWith(FaultKind.BROKER_NODE_LOST, FaultKind.DATABASE_MEMBER_LOST);
    }

    @Test
    void theBrokerIsLostAfterTheOtherFaultsHaveBegunAndWhileThePlatformsAreOff() {
        for (int seed = 0; seed < 100; seed++) {
            var schedule = FaultSchedule.draw(seed, 35, TRAFFIC, false);
            var loss = schedule.faults().getLast();
            var outage = schedule.faults().stream()
                    .filter(fault -> fault.kind() == FaultKind.PLATFORM_OUTAGE)
                    .findFirst()
                    .orElseThrow();
            assertThat(loss.kind()).isEqualTo(FaultKind.BROKER_DATA_LOST);
            assertThat(loss.at())
                    .isBetween(outage.at(), outage.at().plus(outage.length()))
                    .isLessThan(schedule.span());
        }
    }

    @Test
    void aShortScheduleHasOnlyFaultsThatAreSoonOver() {
        assertThat(FaultSchedule.draw(1, 17, TRAFFIC, false).faults())
                .extracting(ScheduledFault::kind)
                .containsExactlyInAnyOrderElementsOf(FaultKind.RECURRING);
    }

    @Test
    void theSharesOfTrafficAddUpToAllThatWasAskedFor() {
        assertThat(Stream.of(TrafficKind.values())
                        .flatMap(kind -> kind.requests(20_000).stream())
                        .mapToInt(size -> size)
                        .sum())
                .isEqualTo(20_000);
    }

    @Test
    void longerTrafficSpacesTheFaultsOutAndNeverCrowdsThem() {
        assertThat(FaultSchedule.draw(1, 200, Duration.ofSeconds(2000), false)
                        .span()
                        .toMinutes())
                .isBetween(30L, 37L);
        assertThat(FaultSchedule.draw(1, 35, Duration.ofSeconds(1), false))
                .isEqualTo(FaultSchedule.draw(1, 35, TRAFFIC, false));
    }
}
