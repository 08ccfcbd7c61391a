package org.smsrelay.api.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.smsrelay.api.input.Urls;
import org.smsrelay.common.json.Json;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.MediaType;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** A URL that takes JSON. It may hold a token, so no error quotes it and no redirect is followed. */
final class Endpoint {

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_ANSWER_BYTES = 4096;
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    private final URI url;
    private final RestClient http;

    private Endpoint(URI url) {
        var requests = new JdkClientHttpRequestFactory(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(TIMEOUT)
                .build());
        requests.setReadTimeout(TIMEOUT);
        this.url = url;
        this.http = RestClient.builder().requestFactory(requests).build();
    }

    /** Empty if the setting is. */
    static Optional<Endpoint> of(String setting, String url) {
        return url.isBlank()
                ? Optional.empty()
                : Optional.of(new Endpoint(URI.create(Urls.check(setting, url.strip()))));
    }

    /** As {@link #of}, with plain http only on loopback. */
    static Optional<Endpoint> secure(String setting, String url) {
        Optional<Endpoint> endpoint = of(setting, url);
        if (endpoint.filter(it -> it.url.getScheme().equalsIgnoreCase("http") && !LOOPBACK.contains(it.url.getHost()))
                .isPresent()) {
            throw new IllegalArgumentException(setting + " must be https, since it holds the robot's token.");
        }
        return endpoint;
    }

    /** The start of a 2xx answer. {@code query} is already encoded, and is added to the URL's own. */
    byte[] post(String query, Object body) {
        URI target = query.isEmpty() ? url : URI.create(url + (url.getRawQuery() == null ? "?" : "&") + query);
        try {
            return http.post()
                    .uri(target)
                    .contentType(new MediaType(MediaType.APPLICATION_JSON, UTF_8))
                    .body(Json.bytes(body))
                    .exchangeForRequiredValue((request, response) -> {
                        if (!response.getStatusCode().is2xxSuccessful()) {
                            throw new Target.NotDelivered("it answered HTTP "
                                    + response.getStatusCode().value() + ".");
                        }
                        return response.getBody().readNBytes(MAX_ANSWER_BYTES);
                    });
        } catch (RestClientException e) {
            throw new Target.NotDelivered("no answer ("
                    + NestedExceptionUtils.getMostSpecificCause(e).getClass().getSimpleName() + ").");
        }
    }
}
