package org.smsrelay.dispatcher.platform.aliyun;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.smsrelay.common.message.Mode;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code sms.aliyun}.
 *
 * @param timeout how long to wait for an answer
 * @param codes codes to add to {@link AliyunCodes}, or to move within it
 */
@ConfigurationProperties("sms.aliyun")
public record AliyunSettings(
        @DefaultValue("") String accessKeyId,
        @DefaultValue("") String accessKeySecret,
        @DefaultValue("https://dysmsapi.aliyuncs.com") URI endpoint,
        @DefaultValue("10s") Duration timeout,
        @DefaultValue Map<Meaning, List<String>> codes) {

    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(100);
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(2);

    /** Refuses settings that cannot work, that would expose messages, or that would let a rehearsal reach Aliyun. */
    void check(Mode mode) {
        require(!accessKeySecret.isBlank(), "access-key-secret is missing, though sms.aliyun.access-key-id is set.");
        require(
                timeout.compareTo(SHORTEST_TIMEOUT) >= 0 && timeout.compareTo(LONGEST_TIMEOUT) <= 0,
                "timeout must be between 100ms and 2m.");
        require(
                (isHttps() || "http".equalsIgnoreCase(endpoint.getScheme()))
                        && endpoint.getHost() != null
                        && endpoint.getUserInfo() == null
                        && endpoint.getQuery() == null
                        && endpoint.getFragment() == null,
                "endpoint must be a URL such as https://dysmsapi.aliyuncs.com, with no user, query or fragment.");
        var host = endpoint.getHost().toLowerCase(Locale.ROOT);
        if (mode == Mode.SANDBOX) {
            require(
                    !isHttps() && !host.contains("aliyuncs.com"),
                    "endpoint must be the simulator's http URL in sandbox mode, so that nothing real is sent.");
        } else {
            require(isHttps() || LOOPBACK.matcher(host).matches(), "endpoint must use https unless it is on loopback.");
        }
    }

    boolean isHttps() {
        return "https".equalsIgnoreCase(endpoint.getScheme());
    }

    @Override
    public String toString() {
        return "AliyunSettings[host=%s, timeout=%s, codes=%s]".formatted(endpoint.getHost(), timeout, codes);
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException("sms.aliyun." + complaint);
        }
    }
}
