package org.smsrelay.common;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * {@code sms.phone}.
 *
 * @param behindProxy whether something else serves {@code publicUrl}, with an ordinary certificate
 * @param tlsPort where to listen, if not on the port of {@code publicUrl}
 */
public record PhoneSettings(
        @DefaultValue("3m") Duration lease,
        @Nullable URI publicUrl,
        boolean behindProxy,
        @Nullable Integer tlsPort,
        @DefaultValue("0.0.0.0") InetAddress tlsAddress) {
    public PhoneSettings {
        if (publicUrl != null
                && !("https".equals(publicUrl.getScheme())
                        && publicUrl.getHost() != null
                        && publicUrl.getRawQuery() == null
                        && publicUrl.getUserInfo() == null)) {
            throw new IllegalArgumentException(
                    "sms.phone.public-url must be an https:// address, such as https://192.168.1.20:8443. The app never sends its token in clear text.");
        }
        if (publicUrl != null && !behindProxy && publicUrl.getPath().length() > 1) {
            throw new IllegalArgumentException(
                    "sms.phone.public-url can have a path only with sms.phone.behind-proxy.");
        }
    }

    /** Present when the bridge itself serves TLS. */
    public Optional<Integer> ownTlsPort() {
        if (publicUrl == null || behindProxy) {
            return Optional.empty();
        }
        return Optional.of(requireNonNullElse(tlsPort, publicUrl.getPort() < 0 ? 443 : publicUrl.getPort()));
    }
}
