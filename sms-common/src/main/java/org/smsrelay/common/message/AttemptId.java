package org.smsrelay.common.message;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names one hand-over of a message to a channel: a platform's {@code OutId}, or a phone's task id. */
public record AttemptId(String messageId, int attempt) {
    private static final Pattern FORM = Pattern.compile("(\\w+)-([1-9][0-9]{0,5})");

    /** Empty for text that this service did not make, such as another program's {@code OutId}. */
    public static Optional<AttemptId> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches() && MessageIds.isWellFormed(parts.group(1))
                ? Optional.of(new AttemptId(parts.group(1), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return messageId + "-" + attempt;
    }
}
