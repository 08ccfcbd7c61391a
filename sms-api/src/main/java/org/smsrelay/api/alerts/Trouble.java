package org.smsrelay.api.alerts;

import java.util.List;
import java.util.stream.Stream;

/**
 * What is wrong, in no language yet.
 *
 * @param type names its texts; public and stored, so add and never rename
 * @param values fill the gaps in those texts
 */
public record Trouble(String type, List<String> values) {

    static Trouble of(String type, Object... values) {
        return new Trouble(type, Stream.of(values).map(String::valueOf).toList());
    }

    /** What happened. */
    public String title(Language language) {
        return language.say(type + ".title", values);
    }

    /** What to do about it. */
    public String advice(Language language) {
        return language.say(type + ".advice", values);
    }

    String recovery(Language language) {
        return language.say(type + ".over", values);
    }
}
