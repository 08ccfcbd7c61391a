package org.smsrelay.phone.screens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.phone.screens.LoopbackBridge.row;

import java.util.List;
import java.util.Map;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.ConscryptMode;

@RunWith(RobolectricTestRunner.class)
@ConscryptMode(ConscryptMode.Mode.OFF)
public class RecordsScreenTest {
    private final User user = new User();
    private LoopbackBridge bridge;

    @Before
    public void open() throws Exception {
        bridge = new LoopbackBridge();
        bridge.rows = List.of(
                row("a", "138****0000", "Call 13912345678 or 137 1234 5678 by 2027-01-05", "failed", null),
                row("b", "+8613600001111", "Old", "failed", "too_old"),
                row("c", "135****2222", "New", "some_new_status", "some_new_reason"));
        user.gateway.pair(bridge.pairing());
        user.opensTheApp();
        user.taps("Records");
        user.waitsFor("138****0000");
    }

    @After
    public void close() {
        bridge.close();
    }

    @Test
    public void rowsAreMaskedAndSayWhyTheyCannotBeResent() {
        assertThat(user.sees())
                .contains(
                        "Call 139****5678 or 137****5678 by 2027-01-05",
                        "+86136****1111",
                        "over 7 days old",
                        "some_new_status",
                        "The server's own words")
                .containsOnlyOnce("Resend");
    }

    @Test
    public void filtersAndSearchesReachTheServer() throws Exception {
        user.taps("By phone");
        user.waitsFor("138****0000");
        user.taps("Platform, all");
        user.waitsFor("138****0000");
        user.types("138");
        user.taps("Search");
        assertThat(user.sees()).contains("Enter a whole mobile number");

        bridge.platformMissing = true;
        user.types("138 0013 0000");
        user.taps("Search");
        user.waitsFor("A platform could not be asked");
        assertThat(user.sees()).contains("Records for 138****0000").doesNotContain("0013");
        assertThat(bridge.asked)
                .containsExactly(
                        "filter=platform_failed",
                        "filter=phone",
                        "filter=platform_all",
                        "filter=platform_all&to=13800130000");
    }

    @Test
    public void aResendAsksFirstAndSendsOnlyTheId() throws Exception {
        user.taps("Resend");
        assertThat(user.sees()).contains("Resend to 138****0000?").doesNotContain("13912345678");
        assertThat(bridge.asked).hasSize(1);

        user.taps("Resend");
        user.waitsFor("The resend is queued");
        assertThat(bridge.asked).containsOnlyOnce("{\"id\":\"a\"}");
    }

    @Test
    public void aRefusedResendShowsTheFreshReason() throws Exception {
        bridge.resendStatus = 409;
        bridge.rows = List.of(row("a", "138****0000", "Text", "failed", "resend_running"));
        user.taps("Resend");
        user.taps("Resend");
        user.waitsFor("A resend is on its way");
        assertThat(user.sees()).contains("cannot be resent now");
    }

    @Test
    public void eachTroubleIsNamed() throws Exception {
        for (var trouble : Map.of(
                        401, "no longer accepts", 403, "may not see records", 429, "Too many", 500, "had a problem")
                .entrySet()) {
            bridge.recordsStatus = trouble.getKey();
            user.taps("Refresh");
            user.waitsFor(trouble.getValue());
        }
        bridge.close();
        user.taps("Refresh");
        user.waitsFor("Cannot reach the server");
    }
}
