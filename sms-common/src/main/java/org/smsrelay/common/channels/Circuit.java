package org.smsrelay.common.channels;

import java.util.List;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.PlatformTemplate;

/**
 * Something that can break on its own.
 *
 * @param subject the signature, or the platform's id of the template; empty for the whole platform
 */
public record Circuit(String platform, Part part, String subject) {
    public enum Part {
        /** The account or the connection. */
        PLATFORM,
        SIGNATURE,
        TEMPLATE,
        /** The platform takes messages and then reports each as undeliverable: all of them, or those of one signature. */
        DELIVERY
    }

    /** Every circuit that the message passes through on that platform; a wider one comes before a narrower. */
    public static List<Circuit> of(Message message, String platform) {
        PlatformTemplate template = message.content().platforms().get(platform);
        String signature = message.content().signature();
        if (template == null || signature == null) {
            return List.of();
        }
        return List.of(
                new Circuit(platform, Part.PLATFORM, ""),
                new Circuit(platform, Part.SIGNATURE, signature),
                new Circuit(platform, Part.TEMPLATE, template.id()),
                new Circuit(platform, Part.DELIVERY, ""),
                new Circuit(platform, Part.DELIVERY, signature));
    }

    String key() {
        return platform + "/" + Json.name(part) + "/" + subject;
    }
}
