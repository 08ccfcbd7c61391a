package org.smsrelay.api.alerts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smsrelay.common.json.Json;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class AlertsRoute {

    private final Incidents incidents;

    record Answer(List<View> alerts) {}

    /** {@code title} and {@code advice} are by language. */
    record View(String incident, String type, Instant since, Map<String, String> title, Map<String, String> advice) {}

    AlertsRoute(Incidents incidents) {
        this.incidents = incidents;
    }

    @GetMapping("/v1/alerts")
    Answer open() {
        return new Answer(incidents.open().stream()
                .map(open -> new View(
                        open.id(),
                        open.trouble().type(),
                        open.since(),
                        inEach(open.trouble()::title),
                        inEach(open::advice)))
                .toList());
    }

    private static Map<String, String> inEach(Function<Language, String> text) {
        return Stream.of(Language.values()).collect(Collectors.toMap(Json::name, text));
    }
}
