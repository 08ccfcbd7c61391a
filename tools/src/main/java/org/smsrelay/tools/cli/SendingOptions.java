package org.smsrelay.tools.cli;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** What {@code send} and {@code batch} have in common. */
final class SendingOptions {
    @Option(
            names = {"-t", "--template"},
            paramLabel = "NAME",
            description = "The template to send.")
    @Nullable
    String template;

    @Option(
            names = "--send-at",
            paramLabel = "TIME",
            description = "Send at this ISO 8601 time. Without an offset it is in the server's sms.time-zone.")
    @Nullable
    String sendAt;

    @Option(names = "--expires-at", paramLabel = "TIME", description = "Never send after this time.")
    @Nullable
    String expiresAt;

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "Repeating the command with the same key sends nothing new.")
    @Nullable
    String idempotencyKey;

    /** The request's fields; those that were not given are null. */
    ObjectNode fields() {
        return ApiCommand.object()
                .put("template", template)
                .put("sendAt", sendAt)
                .put("expiresAt", expiresAt);
    }

    Map<String, String> headers() {
        return idempotencyKey == null ? Map.of() : Map.of("Idempotency-Key", idempotencyKey);
    }
}
