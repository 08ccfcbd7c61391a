package org.smsrelay.phone.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PairingTest {
    private static final Pairing PAIRING =
            new Pairing(URI.create("https://[fd00::1]:8443/sms"), "phone_a+b", "0f".repeat(32));

    @Test
    void aLinkIsFoundAmongWhatWasCopiedWithIt() {
        assertThat(Pairing.parse("链接：" + PAIRING.link() + "。\n")).isEqualTo(PAIRING);
    }

    @Test
    void aDamagedLinkIsReadOrRefusedWithoutQuotingItsToken() {
        var random = new Random(1);
        for (int run = 0; run < 2000; run++) {
            var link = new StringBuilder(PAIRING.link());
            link.setCharAt(random.nextInt(link.length()), "%&=/: x".charAt(random.nextInt(7)));
            try {
                assertThat(Pairing.parse(link.substring(0, random.nextInt(link.length() + 1)))
                                .server()
                                .getHost())
                        .isNotEmpty();
            } catch (IllegalArgumentException refusal) {
                assertThat(refusal.getMessage()).doesNotContain("phone_a");
            }
        }
    }
}
