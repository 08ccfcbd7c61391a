package org.smsrelay.common.message;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The finished text and the parameters that went into it.
 *
 * @param text safe to show: in a sealed body the parameters are masked
 * @param params encrypted in a sealed body
 * @param sealedText the real text, encrypted; present only in a sealed body
 */
public record Body(
        String text, Map<String, String> params, @Nullable String sealedText) {
    public static Body plain(String text, Map<String, String> params) {
        return new Body(text, params, null);
    }

    /** Encrypts this body, leaving only {@code maskedText} readable. */
    public Body seal(String maskedText, Secret secret) {
        return new Body(maskedText, mapParams(secret::encrypt), secret.encrypt(text));
    }

    /** The body as the recipient gets it. Only for handing to a channel. */
    public Body open(Secret secret) {
        return sealedText == null ? this : plain(secret.decrypt(sealedText), mapParams(secret::decrypt));
    }

    private Map<String, String> mapParams(UnaryOperator<String> change) {
        var changed = new LinkedHashMap<>(params);
        changed.replaceAll((name, value) -> change.apply(value));
        return changed;
    }
}
