package org.smsrelay.common.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class BusyFlowsTest {
    private static final Flow SHOP = new Flow("shop", 1);
    private static final Instant NOW = Instant.parse("2026-03-01T08:00:00Z");

    private final BusyFlows flows = new BusyFlows();

    @Test
    void aFlowIsBusyFromItsOwnHundredAndFiftiethMessageInASecond() {
        assertThat(flows.isBusyWith(SHOP, 149, NOW)).isFalse();
        assertThat(flows.isBusyWith(SHOP, 1, NOW.plusMillis(999))).isTrue();
        assertThat(flows.isBusyWith(new Flow("school", 1), 20, NOW.plusMillis(999)))
                .isFalse();
        assertThat(flows.isBusyWith(new Flow("shop", 2), 20, NOW.plusMillis(999)))
                .isFalse();
    }

    @Test
    void itStaysBusyThroughTheNextSecondOnly() {
        flows.isBusyWith(SHOP, 150, NOW);

        assertThat(flows.isBusyWith(SHOP, 1, NOW.plusSeconds(1))).isTrue();
        assertThat(flows.isBusyWith(SHOP, 1, NOW.plusSeconds(2))).isFalse();
    }

    @Test
    void aBurstBeforeAPauseDoesNotCount() {
        flows.isBusyWith(SHOP, 5000, NOW);

        assertThat(flows.isBusyWith(SHOP, 1, NOW.plusSeconds(60))).isFalse();
    }
}
