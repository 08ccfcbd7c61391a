package org.smsrelay.api.accept;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.RelaySettings;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class RegionsTest {
    private static Regions regions(Map<String, String> settings) {
        return new Regions(
                new Binder(new MapConfigurationPropertySource(settings)).bindOrCreate("sms", RelaySettings.class));
    }

    @Test
    void byDefaultOnlyTheHomeRegionIsSentTo() {
        var regions = regions(Map.of());

        assertThatCode(() -> regions.require("to", "+8619400138000")).doesNotThrowAnyException();
        assertThatThrownBy(() -> regions.require("to", "+85291234567"))
                .hasMessageContainingAll("to: ", "HK", "sms.allowed-regions");
    }

    @Test
    void countriesThatShareACallingCodeAreToldApart() {
        var regions = regions(Map.of("sms.allowed-regions", "hk, US"));

        assertThatCode(() -> List.of("+8613800138000", "+85291234567", "+12025550147")
                        .forEach(to -> regions.require("to", to)))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> regions.require("to", "+18762101234")).hasMessageContaining("JM");
    }

    @Test
    void allAllowsEveryCountryAndAMisspeltOneStopsTheStart() {
        assertThatCode(() -> regions(Map.of("sms.allowed-regions", "all")).require("to", "+18762101234"))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> regions(Map.of("sms.allowed-regions", "UK"))).hasMessageContaining("\"UK\"");
    }
}
