package org.smsrelay.api.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.message.Mode;

/** One thing to tell: that an incident is open, or that it is over. */
public record Alert(String incident, boolean over, Trouble trouble, Mode mode, Instant at) {

    /** The same on every try and for every target. */
    String id() {
        return UUID.nameUUIDFromBytes((incident + " " + over + " " + at).getBytes(UTF_8))
                .toString();
    }

    /** What happened; a rehearsal says first that it is one. */
    String title(Language language) {
        return language.say(
                "mode." + Json.name(mode), List.of(over ? trouble.recovery(language) : trouble.title(language)));
    }

    String text(Language language) {
        return "[SMS Relay] " + title(language) + (over ? "" : "\n" + trouble.advice(language));
    }
}
