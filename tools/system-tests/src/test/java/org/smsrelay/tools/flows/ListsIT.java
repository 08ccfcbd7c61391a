package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.notice;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.SideBySide;

/** A list's messages share calls, and each keeps an outcome of its own. */
class ListsIT {
    private final Relay relay = Relay.shared();
    private final List<String> numbers =
            Stream.generate(Relay::newNumber).limit(20).toList();

    private List<String> send(String platform) {
        var template = relay.newTemplate("tencent", Map.of("id", "7", "params", List.of()));
        return relay.sendAll(Map.of("to", numbers, "template", template, "channel", platform));
    }

    private String callOf(String to) {
        return relay.received(to).at("/0/outId").asString();
    }

    @ParameterizedTest
    @SideBySide
    @ValueSource(strings = {"aliyun", "tencent"})
    void aCallCarriesManyAndEachHasItsOwnReceipt(String platform) {
        relay.fault(numbers.getFirst(), "platform", platform, "receipt", "MK:0001");

        var ids = send(platform);

        relay.awaitStatus(ids.getFirst(), "failed");
        ids.stream().skip(1).forEach(id -> relay.awaitStatus(id, "delivered"));
        assertThat(numbers.stream().map(this::callOf).distinct()).hasSizeLessThan(numbers.size());
    }

    @Test
    @SideBySide
    void oneBadNumberFailsNobodyElse() {
        relay.fault(numbers.getFirst(), "code", "isv.MOBILE_NUMBER_ILLEGAL");

        var ids = send("aliyun");

        assertThat(relay.awaitStatus(ids.getFirst(), "failed").path("reason").asString())
                .isEqualTo("unreachable");
        ids.stream().skip(1).forEach(id -> relay.awaitStatus(id, "delivered"));
        assertThat(numbers.stream().skip(1)).allMatch(to -> relay.received(to).size() == 1);
    }

    @Test
    @SideBySide
    void anUnclearCallLeavesAllOnItUnknownUntilThePlatformIsAsked() {
        relay.fault(numbers.get(10), "drop", true);

        var ids = send("aliyun");

        ids.forEach(id -> relay.awaitStatus(id, "delivered"));
        for (int i = 0; i < numbers.size(); i++) {
            assertThat(relay.received(numbers.get(i))).hasSize(1);
            assertThat(relay.timeline(ids.get(i)).contains("unknown aliyun"))
                    .isEqualTo(callOf(numbers.get(i)).equals(callOf(numbers.get(10))));
        }
    }

    @Test
    void aBusySendersSingleNoticesShareCallsAndEachKeepsItsOwnText() {
        var shop = relay.newKey(Relay.newName("shop"), "sender");

        // A cold or crowded API may take a burst too slowly for the sender to count as busy.
        eventually().until(() -> {
            var many = Stream.generate(Relay::newNumber).limit(300).toList();
            var ids = Parallel.map(
                    many,
                    to -> shop.post(
                                    "/v1/messages",
                                    notice(to, "params", Map.of("course", to.substring(5), "time", "9:00")))
                            .at("/messages/0/id")
                            .asString());
            ids.forEach(id -> relay.awaitStatus(id, "delivered"));
            for (String to : many) {
                assertThat(column(relay.received(to), "text"))
                        .singleElement()
                        .asString()
                        .contains(to.substring(5));
            }
            return many.stream().map(this::callOf).distinct().count() < many.size();
        });
    }
}
