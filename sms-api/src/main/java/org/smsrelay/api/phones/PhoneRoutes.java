package org.smsrelay.api.phones;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLEncoder;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.smsrelay.api.input.Names;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.phones.Phone;
import org.smsrelay.common.phones.Phones;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/phones")
final class PhoneRoutes {
    private final Phones phones;
    private final String bridgeUrl;
    private final Clock clock;

    record Paired(String id, String name, String token, String pairingUrl) {}

    PhoneRoutes(
            Phones phones,
            RelaySettings settings,
            @Value("${sms.bridge-url:http://127.0.0.1:8081}") String bridgeUrl,
            Clock clock) {
        this.phones = phones;
        this.bridgeUrl = requireNonNullElse(settings.phone().publicUrl(), bridgeUrl);
        this.clock = clock;
    }

    @GetMapping
    Map<String, List<PhoneView>> list() {
        return Map.of(
                "phones",
                phones.fresh().stream()
                        .map(phone -> PhoneView.of(phone, clock.instant()))
                        .toList());
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Paired pair(Fields body) {
        body.only("name", "records");
        String token = Tokens.newToken("phone");
        var phone = new Phone(
                Tokens.newId("phone"),
                Names.read(body),
                Tokens.hash(token),
                body.flag("records").orElse(true),
                clock.instant(),
                null);
        phones.add(phone);
        return new Paired(
                phone.id(),
                phone.name(),
                token,
                "smsrelay://pair?server=" + URLEncoder.encode(bridgeUrl, UTF_8) + "&token=" + token);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revoke(@PathVariable String id) {
        if (!phones.revoke(id)) {
            throw Refusal.notFound("phone with the id", id);
        }
    }
}
