package org.smsrelay.common.broker;

import java.net.URI;
import java.util.Locale;

/**
 * Where events are posted.
 *
 * @param owner the id of the webhook, or for a callback of the key; it names the secret that signs
 * @param url may hold a token, so only its origin is logged
 */
public record Receiver(String owner, String url, boolean callback) {
    @Override
    public String toString() {
        return owner + " at " + origin();
    }

    public String origin() {
        return originOf(url);
    }

    /** The scheme, host and port of an http or https URL, in one spelling. */
    public static String originOf(String url) {
        URI uri = URI.create(url);
        String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
        boolean usualPort = uri.getPort() == -1 || uri.getPort() == (scheme.equals("https") ? 443 : 80);
        return scheme + "://" + uri.getHost().toLowerCase(Locale.ROOT) + (usualPort ? "" : ":" + uri.getPort());
    }
}
