package org.smsrelay.common.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.HexFormat;
import org.smsrelay.common.message.Secret;
import org.springframework.stereotype.Component;

/** Where on a dispatcher a platform pushes its receipts. Platforms do not sign pushes, so the path is the password. */
@Component
public final class ReceiptPaths {
    public static final String PATTERN = "/receipts/{platform}/{token}";

    private static final int TOKEN_BYTES = 20;

    private final Secret secret;

    ReceiptPaths(Secret secret) {
        this.secret = secret;
    }

    /** Never log it. */
    public String of(String platform) {
        return PATTERN.replace("{platform}", platform).replace("{token}", token(platform));
    }

    public boolean admits(String platform, String token) {
        return MessageDigest.isEqual(token(platform).getBytes(UTF_8), token.getBytes(UTF_8));
    }

    private String token(String platform) {
        return HexFormat.of().formatHex(secret.mac("receipt-path", platform), 0, TOKEN_BYTES);
    }
}
