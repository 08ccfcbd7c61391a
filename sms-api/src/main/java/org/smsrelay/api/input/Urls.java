package org.smsrelay.api.input;

import java.net.URI;
import java.net.URISyntaxException;
import org.smsrelay.common.broker.Receiver;
import org.smsrelay.common.json.Refusal;

/** Checks the addresses that events and alerts are posted to. No error quotes one, since it may hold a token. */
public final class Urls {
    private static final int MAX_LENGTH = 2000;
    private static final int MAX_PORT = 65_535;

    private Urls() {}

    public static String check(String field, String text) {
        return parse(field, text).toASCIIString();
    }

    public static String origin(String field, String text) {
        URI uri = parse(field, text);
        if (uri.getRawPath().length() > 1 || uri.getRawQuery() != null) {
            throw Refusal.invalid(field, "an origin has no path or query: write it like https://shop.example:8443.");
        }
        return Receiver.originOf(text);
    }

    private static URI parse(String field, String text) {
        if (text.length() > MAX_LENGTH) {
            throw Refusal.invalid(field, "is longer than " + MAX_LENGTH + " characters.");
        }
        URI uri;
        try {
            uri = new URI(text);
        } catch (URISyntaxException e) {
            throw Refusal.invalid(field, "is not a URL: " + e.getReason() + ".");
        }
        if (!"http".equalsIgnoreCase(uri.getScheme()) && !"https".equalsIgnoreCase(uri.getScheme())) {
            throw Refusal.invalid(field, "must begin with http:// or https://.");
        }
        if (uri.getHost() == null || uri.getPort() == 0 || uri.getPort() > MAX_PORT) {
            throw Refusal.invalid(
                    field, "needs a host of ASCII letters, digits, dots and dashes, and a valid port if it has one.");
        }
        if (uri.getRawUserInfo() != null || uri.getRawFragment() != null) {
            throw Refusal.invalid(field, "must have no user, password or #fragment.");
        }
        return uri;
    }
}
