package org.smsrelay.common.json;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;

/** A request that is not obeyed. It becomes an RFC 9457 problem, whose {@code detail} is this message. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 64;

    private final HttpStatus status;
    private final @Nullable Duration retryAfter;

    public Refusal(HttpStatus status, String detail) {
        this(status, detail, null);
    }

    public Refusal(HttpStatus status, String detail, @Nullable Duration retryAfter) {
        super(detail, null, false, false);
        this.status = status;
        this.retryAfter = retryAfter;
    }

    public static Refusal invalid(String field, String problem) {
        return new Refusal(HttpStatus.BAD_REQUEST, field + ": " + problem);
    }

    public static Refusal tooLarge(String field, String problem) {
        return new Refusal(HttpStatus.CONTENT_TOO_LARGE, field + ": " + problem);
    }

    public static Refusal conflict(String why) {
        return new Refusal(HttpStatus.CONFLICT, why);
    }

    public static Refusal notFound(String what, String name) {
        return new Refusal(HttpStatus.NOT_FOUND, "There is no " + what + " " + quote(name) + ".");
    }

    /** A user's text for use in a detail, cut short if it is long. */
    public static String quote(String text) {
        return '"'
                + (text.length() > LONGEST_QUOTE
                        ? text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE / 2)) + "…"
                        : text)
                + '"';
    }

    public HttpStatus status() {
        return status;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /** The body of the answer. */
    public ProblemDetail problem() {
        var problem = ProblemDetail.forStatusAndDetail(status, detail());
        problem.setType(URI.create("about:blank"));
        return problem;
    }
}
