package org.smsrelay.api.templates;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.codecs.pojo.annotations.BsonId;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.PlatformTemplate;

/**
 * A template as stored.
 *
 * @param text with {@code ${name}} for each parameter; empty if only the platform knows it, which no stored one is
 * @param fallback whether a phone may carry it
 * @param platforms how each platform knows it, by the platform's name
 */
public record Template(
        @BsonId String name,
        Kind kind,
        String signature,
        String text,
        long validForMillis,
        boolean fallback,
        Map<String, PlatformTemplate> platforms) {
    /** The longest that a message may stay valid once it is due. */
    public static final Duration MAX_VALIDITY = Duration.ofDays(30);

    /** In characters, with the signature. Aliyun takes no more. */
    public static final int MAX_TEXT = 500;

    static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\p{L}\\p{N}_]{1,32})}");

    public Duration validFor() {
        return Duration.ofMillis(validForMillis);
    }

    public boolean hasText() {
        return !text.isEmpty();
    }

    public Template signed(String other) {
        return new Template(name, kind, other, text, validForMillis, fallback, platforms);
    }

    /** The parameters, in the order in which they first appear. */
    public List<String> params() {
        return paramsOf(text);
    }

    static List<String> paramsOf(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    /** The text as a phone sends it. Values go in as they are: a {@code ${x}} inside one stays. */
    public String render(UnaryOperator<String> valueOf) {
        return "【" + signature + "】"
                + PLACEHOLDER
                        .matcher(text)
                        .replaceAll(match -> Matcher.quoteReplacement(valueOf.apply(match.group(1))));
    }

    /** Carriers cancel a SIM that sends marketing. */
    public boolean phoneAllowed() {
        return fallback && kind != Kind.MARKETING;
    }
}
