package org.smsrelay.phone.screens;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.smsrelay.phone.engine.Pairing;
import org.smsrelay.phone.gateway.Limits;

@RunWith(RobolectricTestRunner.class)
public class SettingsScreenTest {
    private final User user = new User();

    @Before
    public void open() {
        user.grantsEverything();
        user.insertsSims("China Mobile", "China Unicom");
        user.gateway.pair(new Pairing(URI.create("https://127.0.0.1:8443"), "token", null));
        user.opensTheApp();
        user.taps("Settings");
    }

    @Test
    public void aLimitIsSavedOnlyWithinItsBounds() {
        user.taps("Most in an hour");
        for (String wrong : List.of("", "0", "99999999999")) {
            user.types(wrong);
            user.taps("Save");
            assertThat(user.sees()).contains("Enter a number from");
            assertThat(user.gateway.limits()).isEqualTo(Limits.DEFAULT);
        }
        user.types("40");
        user.taps("Save");
        assertThat(user.gateway.limits().perHour()).isEqualTo(40);
    }

    @Test
    public void theDailyCapCanBeSetAndLifted() {
        user.taps("No cap");
        user.types("200");
        user.taps("Save");
        assertThat(user.gateway.limits().perDay()).isEqualTo(200);

        user.taps("200");
        user.types("");
        user.taps("Save");
        assertThat(user.gateway.limits().perDay()).isNull();
    }

    @Test
    public void theSecondSimCanBeChosen() {
        user.taps("SIM 2 · China Unicom");
        assertThat(user.gateway.chosenSim().subscriptionId()).isEqualTo(2);
    }

    @Test
    public void unpairingAsksFirst() {
        user.taps("Unpair");
        assertThat(user.gateway.pairing()).isNotNull();
        user.taps("Unpair");
        assertThat(user.gateway.pairing()).isNull();
        user.taps("Records");
        assertThat(user.sees()).contains("Pair this phone");
    }
}
