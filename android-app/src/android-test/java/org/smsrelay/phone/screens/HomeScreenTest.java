package org.smsrelay.phone.screens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.graphics.Insets;
import android.os.Looper;
import android.telephony.SmsManager;
import android.view.ViewGroup;
import android.view.WindowInsets;
import java.net.URI;
import java.time.Duration;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.Config;
import org.smsrelay.phone.engine.Pairing;
import org.smsrelay.phone.engine.Task;
import org.smsrelay.phone.gateway.Limits;
import org.smsrelay.phone.gateway.Pause;
import org.smsrelay.phone.gateway.ScriptedApp;

@RunWith(RobolectricTestRunner.class)
@Config(application = ScriptedApp.class)
public class HomeScreenTest {
    private final User user = new User();

    @Before
    public void open() throws Exception {
        user.grantsEverything();
        user.insertsSims("China Mobile");
        user.gateway.setLimits(new Limits(1, 2, 60, null));
        user.gateway.pair(new Pairing(URI.create("https://127.0.0.1:8443"), "token", null));
        user.serviceStarts();
        user.opensTheApp();
        user.waitsFor("Connected");
    }

    @Test
    public void theSwitchTurnsTheGatewayOffAndOn() {
        user.taps("Send from this phone");
        assertThat(user.sees()).contains("Turned off");
        user.taps("Send from this phone");
        assertThat(user.gateway.snapshot().on()).isTrue();
    }

    @Test
    public void aTestGoesToTheRadioAndCostsBudget() throws Exception {
        user.taps("Send a test SMS");
        user.types("12");
        user.taps("Send");
        assertThat(user.sees()).contains("Enter a whole mobile number");

        user.types("138 0013 0000");
        user.taps("Send");
        assertThat(user.radioAnswers(Activity.RESULT_OK)).isEqualTo("13800130000");
        user.waitsFor("The test was sent");
        assertThat(user.sees()).contains("59 of 60").doesNotContain("0013");
    }

    @Test
    public void aPauseGivesItsReasonAndLeadsToTheRemedy() throws Exception {
        user.insertsSims();
        user.waitsFor("Sending is paused");
        assertThat(user.sees()).contains(user.app.getString(Pause.NO_SIM.explanation()));
        user.taps("Open the checklist");
        assertThat(user.sees()).contains("Insert a SIM");
    }

    @Test
    @Config(sdk = 35)
    public void theContentKeepsClearOfTheSystemBars() {
        user.taps("Settings");
        ViewGroup content = user.window.get().findViewById(android.R.id.content);
        content.dispatchApplyWindowInsets(new WindowInsets.Builder()
                .setInsets(WindowInsets.Type.systemBars(), Insets.of(0, 40, 0, 30))
                .build());
        assertThat(content.getChildAt(0).getPaddingTop()).isEqualTo(40);
        assertThat(content.getChildAt(0).getPaddingBottom()).isEqualTo(30);
    }

    @Test
    @Config(sdk = 35)
    public void fiveFailuresAreCountedAndWaitForAPerson() throws Exception {
        for (int failures = 1; failures <= 5; failures++) {
            ((ScriptedApp) user.app)
                    .offers.add(new Task("task" + failures, "+8613800130000", "Hello", 3600, false, "live"));
            user.radioAnswers(SmsManager.RESULT_ERROR_NULL_PDU);
            user.waitsFor(failures + "\nFailed");
            shadowOf(Looper.getMainLooper()).idleFor(Duration.ofSeconds(3));
        }
        user.waitsFor("Sending is paused");
        user.taps("Resume sending");
        assertThat(user.sees()).doesNotContain("Sending is paused");
    }
}
