package org.smsrelay.tools.cli;

import static java.util.stream.Collectors.joining;
import static org.smsrelay.tools.Words.tr;

import java.io.PrintWriter;
import java.util.stream.Stream;
import org.smsrelay.tools.Words;
import tools.jackson.databind.JsonNode;

/** Prints one message and its events for a person. */
public final class Timeline {
    private Timeline() {}

    /** Prints an answer of {@code GET /v1/messages/{id}}. */
    public static void print(JsonNode message, PrintWriter out) {
        new Table()
                .field("Message", Text.of(message, "id"))
                .field("To", message.path("erased").asBoolean(false) ? tr("erased") : Text.of(message, "to"))
                .field("Text", Text.of(message, "text"))
                .field("Template", Text.of(message, "template"))
                .field("Reference", Text.of(message, "reference"))
                .field("Sender", Text.of(message, "sender"))
                .field(
                        "Vendor's id",
                        message.path("vendorIds")
                                .valueStream()
                                .map(JsonNode::asString)
                                .collect(joining(" ")))
                .field(
                        "Cost",
                        message.path("charges")
                                .valueStream()
                                .filter(charge -> charge.hasNonNull("cost"))
                                .map(charge -> Text.of(charge, "cost") + " (" + Text.word(charge, "channel") + ")")
                                .collect(joining(", ")))
                .field("Due", Text.time(message, "sendAt"))
                .field("Expires", Text.time(message, "expiresAt"))
                .field("Status", status(message))
                .print(out);
        if (message.path("events").isEmpty()) {
            return;
        }
        out.println();
        var events = new Table();
        for (var event : message.path("events")) {
            events.row(Text.time(event, "at"), Text.word(event, "status"), Text.word(event, "channel"), note(event));
        }
        events.print(out);
    }

    /** The status with its channel and its explanation, as far as there are any. */
    static String status(JsonNode message) {
        var channel = Text.word(message, "channel");
        var explanation = Text.of(message, "explanation");
        return Text.word(message, "status")
                + (channel.isEmpty() ? "" : " (" + channel + ")")
                + (explanation.isEmpty() ? "" : ": " + explanation);
    }

    private static String note(JsonNode event) {
        String code = Text.of(event, "code");
        String meaning = Text.of(event, "codeMeaning");
        String movedTo = Text.time(event, "movedTo");
        boolean english = Words.language().equals("en");
        String unexplained = english ? code : meaning;
        return Stream.of(
                        english ? Text.of(event, "reason") : "",
                        meaning.contains(code) ? unexplained : code + " (" + meaning + ")",
                        movedTo.isEmpty() ? Text.of(event, "detail") : tr("Moved to %s.", movedTo))
                .filter(part -> !part.isEmpty())
                .collect(joining(": "));
    }
}
