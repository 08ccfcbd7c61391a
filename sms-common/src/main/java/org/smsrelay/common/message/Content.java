package org.smsrelay.common.message;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a message says, and what each channel needs in order to say it.
 *
 * @param template our name for the template; absent for free text
 * @param platforms the template at each platform that has it, by the platform's name
 * @param phoneAllowed whether a phone may carry it
 */
public record Content(
        Kind kind,
        @Nullable String template,
        @Nullable String signature,
        Body body,
        int segments,
        Map<String, PlatformTemplate> platforms,
        boolean phoneAllowed) {

    /** For a sender who named a channel that cannot carry this. */
    public String whyNot(String channel) {
        if (channel.equals(Message.PHONE)) {
            return "a phone may not carry marketing, or a template with \"fallback\": false.";
        }
        return template == null
                ? "only a phone can carry free text; a platform needs a template."
                : "must be phone or a platform that the template has a part for: " + platforms.keySet() + ".";
    }
}
