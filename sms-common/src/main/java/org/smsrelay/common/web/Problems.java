package org.smsrelay.common.web;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.work.Unavailable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.servlet.NoHandlerFoundException;
import org.springframework.web.util.DisconnectedClientHelper;

/** Turns every failure into an RFC 9457 problem. */
@RestControllerAdvice
public final class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    /** For filters, which run before the controllers. */
    public static void write(Refusal refusal, HttpServletResponse response) throws IOException {
        response.setStatus(refusal.status().value());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (refusal.status() == HttpStatus.UNAUTHORIZED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        refusal.retryAfter()
                .ifPresent(wait -> response.setHeader(
                        HttpHeaders.RETRY_AFTER,
                        Long.toString(Math.max(1, wait.plusMillis(999).toSeconds()))));
        response.getOutputStream().write(Json.bytes(refusal.problem()));
    }

    public static Refusal refusalFor(Unavailable outage) {
        return new Refusal(
                HttpStatus.SERVICE_UNAVAILABLE, outage.getMessage() + " Try again shortly.", Duration.ofSeconds(5));
    }

    @ExceptionHandler
    void handle(Exception exception, HttpServletResponse response) throws Exception {
        // Tomcat itself refuses a request whose body stalls or breaks off, and that counts as committed too.
        boolean answering = response.isCommitted() && response.getStatus() < HttpStatus.BAD_REQUEST.value();
        if (answering && !hasClientLeft(exception)) {
            // The server then drops the connection, so that half a download is not taken for all of it.
            throw exception;
        }
        if (exception instanceof AsyncRequestNotUsableException || response.isCommitted()) {
            return;
        }
        response.reset();
        write(
                switch (exception) {
                    case Refusal refusal -> refusal;
                    case Unavailable outage -> refusalFor(outage);
                    case NoHandlerFoundException missing -> Refusal.notFound("route", missing.getRequestURL());
                    case ErrorResponse error ->
                        new Refusal(
                                HttpStatus.valueOf(error.getStatusCode().value()),
                                requireNonNullElse(error.getBody().getDetail(), "The request was not understood."));
                    case InvalidParameterException malformed ->
                        Refusal.invalid("query", "is not percent-encoded UTF-8, or has too many parameters.");
                    default -> {
                        LOG.error("A request failed", exception);
                        yield new Refusal(
                                HttpStatus.INTERNAL_SERVER_ERROR,
                                "Something went wrong; the service's log has the cause.");
                    }
                },
                response);
    }

    /** A connection to MongoDB breaks in the same words as one to the client. */
    private static boolean hasClientLeft(Exception exception) {
        return !(exception instanceof Unavailable) && DisconnectedClientHelper.isClientDisconnectedException(exception);
    }
}
