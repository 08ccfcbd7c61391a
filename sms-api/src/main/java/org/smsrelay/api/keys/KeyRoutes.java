package org.smsrelay.api.keys;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.Names;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.Tokens;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/keys")
final class KeyRoutes {
    private final Keys keys;
    private final Clock clock;

    /** {@code key} is there only in the answer that creates it. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record View(
            String id,
            String name,
            Role role,
            Instant createdAt,
            @Nullable String key) {
        static View of(ApiKey key, @Nullable String token) {
            return new View(key.id(), key.name(), key.role(), key.createdAt(), token);
        }
    }

    KeyRoutes(Keys keys, Clock clock) {
        this.keys = keys;
        this.clock = clock;
    }

    @GetMapping
    Map<String, List<View>> list() {
        return Map.of(
                "keys", keys.stored().stream().map(key -> View.of(key, null)).toList());
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    View create(Fields body) {
        body.only("name", "role");
        String token = Tokens.newToken("sms");
        var key = new ApiKey(
                Tokens.newId("key"),
                Names.read(body),
                body.choice("role", Role.class).orElse(Role.SENDER),
                Tokens.hash(token),
                clock.instant());
        keys.add(key);
        return View.of(key, token);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revoke(@PathVariable String id) {
        if (!keys.revoke(id)) {
            throw Refusal.notFound("key with the id", id);
        }
    }
}
