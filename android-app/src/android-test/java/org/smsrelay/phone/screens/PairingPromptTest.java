package org.smsrelay.phone.screens;

import static org.assertj.core.api.Assertions.assertThat;

import android.content.Intent;
import android.net.Uri;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.smsrelay.phone.engine.Pairing;

@RunWith(RobolectricTestRunner.class)
public class PairingPromptTest {
    private static final String LINK = "smsrelay://pair?server=https%3A%2F%2F127.0.0.1%3A8443&token=secret";

    private final User user = new User();

    @Test
    public void aScannedLinkShowsItsServerAndPairsOnlyWhenAgreed() {
        user.scans(LINK);
        assertThat(user.sees()).contains("127.0.0.1:8443").doesNotContain("secret");
        assertThat(user.gateway.pairing()).isNull();

        user.taps("Pair");
        assertThat(user.gateway.pairing()).isEqualTo(Pairing.parse(LINK));
        assertThat(user.gateway.snapshot().on()).isTrue();

        user.window.recreate();
        assertThat(user.sees()).doesNotContain("Pair with this server?");
    }

    @Test
    public void decliningASecondLinkKeepsTheFirstServer() {
        user.gateway.pair(Pairing.parse(LINK));
        user.opensTheApp();
        user.window.newIntent(new Intent(Intent.ACTION_VIEW, Uri.parse(LINK.replace("8443", "9443"))));
        assertThat(user.sees()).contains("127.0.0.1:9443", "ends the pairing with 127.0.0.1:8443");

        user.taps("Cancel");
        assertThat(user.gateway.pairing()).isEqualTo(Pairing.parse(LINK));
    }

    @Test
    public void anUnencryptedLinkIsRefusedWithTheRemedy() {
        user.scans(LINK.replace("https", "http"));
        assertThat(user.sees()).contains("not encrypted", "sms.phone.public-url");
        user.taps("OK");
        assertThat(user.gateway.pairing()).isNull();
    }

    @Test
    public void aPastedLinkCanBeCorrected() {
        user.opensTheApp();
        user.taps("Paste a pairing link");
        user.types("smsrelay://pair?server=");
        user.taps("Continue");
        assertThat(user.sees()).contains("not a whole pairing link");

        user.types(" " + LINK + "\n");
        user.taps("Continue");
        user.taps("Pair");
        assertThat(user.gateway.pairing()).isEqualTo(Pairing.parse(LINK));
    }
}
