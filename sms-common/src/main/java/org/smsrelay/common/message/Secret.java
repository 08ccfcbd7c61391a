package org.smsrelay.common.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The installation's one secret, from which the keys for ids, fingerprints and stored codes derive. */
public final class Secret {
    private static final int MIN_LENGTH = 32;
    private static final int NONCE_BYTES = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Never used itself: a copy costs less than a new one. */
    private final Mac keyed;

    private final SecretKeySpec cipherKey;

    public Secret(String secret) {
        if (secret.length() < MIN_LENGTH) {
            throw new IllegalArgumentException("sms.secret (SMS_SECRET) must be at least " + MIN_LENGTH
                    + " random characters, the same for every service.");
        }
        try {
            this.keyed = Mac.getInstance("HmacSHA256");
            keyed.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        this.cipherKey = new SecretKeySpec(mac("cipher-key", ""), "AES");
    }

    /** HMAC-SHA256. A value made for one {@code purpose} is of no use for another. */
    public byte[] mac(String purpose, String text) {
        try {
            return ((Mac) keyed.clone()).doFinal((purpose + '\0' + text).getBytes(UTF_8));
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** {@link #mac}, in hexadecimal. */
    public String macHex(String purpose, String text) {
        return HexFormat.of().formatHex(mac(purpose, text));
    }

    /** The Standard Webhooks secret of a key or a webhook. It is derived from the id, so it is stored nowhere. */
    public String forWebhooks(String id) {
        return "whsec_" + Base64.getEncoder().encodeToString(mac("webhook-secret", id));
    }

    /** The secret of an AccessKey pair, which is derived in the same way. */
    public String forAccessKey(String accessKeyId) {
        return HexFormat.of().formatHex(mac("access-key-secret", accessKeyId), 0, 20);
    }

    public String encrypt(String text) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(text.getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public String decrypt(String sealed) {
        byte[] bytes = Base64.getDecoder().decode(sealed);
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, bytes);
            return new String(cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES), UTF_8);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This was encrypted under another sms.secret.", e);
        }
    }

    private Cipher cipher(int direction, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(direction, cipherKey, new GCMParameterSpec(128, nonce, 0, NONCE_BYTES));
        return cipher;
    }
}
