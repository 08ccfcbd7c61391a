package org.smsrelay.api.keys;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.smsrelay.api.input.AuditNote;
import org.smsrelay.api.input.Names;
import org.smsrelay.api.input.Urls;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Tokens;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/keys")
final class KeyRoutes {
    private static final int MAX_ORIGINS = 10;
    private static final int MAX_RATE = 100_000;
    private static final int MAX_DAILY = 1_000_000_000;

    private final Keys keys;
    private final KeyActivity activity;
    private final KeyTerms terms;
    private final TeamField teams;
    private final ReceiverAddresses addresses;
    private final SenderNames names;
    private final Secret secret;
    private final Clock clock;

    KeyRoutes(
            Keys keys,
            KeyActivity activity,
            KeyTerms terms,
            TeamField teams,
            ReceiverAddresses addresses,
            SenderNames names,
            Secret secret,
            Clock clock) {
        this.keys = keys;
        this.activity = activity;
        this.terms = terms;
        this.teams = teams;
        this.addresses = addresses;
        this.names = names;
        this.secret = secret;
        this.clock = clock;
    }

    @GetMapping
    Map<String, List<KeyView>> list(@AuthenticationPrincipal Caller caller) {
        Map<String, KeyActivity.Stored> uses = activity.all();
        return Map.of(
                "keys",
                keys.stored().stream()
                        .filter(key -> caller.reaches(key.team()))
                        .map(key -> KeyView.of(key, uses.get(key.id()), null))
                        .toList());
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    KeyView create(@AuthenticationPrincipal Caller caller, Fields body) {
        body.only(
                "name",
                "role",
                "callbackOrigins",
                "ratePerSecond",
                "dailyLimit",
                "accessKey",
                "team",
                "templates",
                "freeText",
                "expiresAt");
        String accessKeyId = body.flag("accessKey").orElse(false) ? Tokens.newId("ak") : null;
        String token = Tokens.newToken("sms");
        String team = teams.in(body, caller).orElse(null);
        var key = new ApiKey(
                Tokens.newId("key"),
                Names.read(body),
                body.choice("role", Role.class).orElse(Role.SENDER),
                Tokens.hash(token),
                clock.instant(),
                origins(body, caller),
                body.integer("ratePerSecond", 1, MAX_RATE).orElse(null),
                body.integer("dailyLimit", 1, MAX_DAILY).orElse(null),
                accessKeyId,
                team,
                terms.templates(body, team, caller).orElse(null),
                terms.freeText(body, caller).orElse(null),
                terms.expiry(body).orElse(null));
        names.claim(key.name(), team, caller);
        keys.add(key);
        try {
            names.requireNoPersonHas(key.name());
        } catch (Refusal personMadeMeanwhile) {
            keys.revoke(key.id());
            throw personMadeMeanwhile;
        }
        AuditNote.current().with("id", key.id());
        return KeyView.of(
                key,
                null,
                new KeyView.Secrets(
                        token,
                        secret.forWebhooks(key.id()),
                        accessKeyId == null ? null : secret.forAccessKey(accessKeyId)));
    }

    /** Sets the fields that the body has, and removes those that it gives as null. A team, once set, stays. */
    @PatchMapping("/{id}")
    KeyView change(@AuthenticationPrincipal Caller caller, @PathVariable String id, Fields body) {
        ApiKey key = find(id, caller);
        String team = teams.in(body.only("team", "templates", "freeText", "expiresAt"), caller)
                .orElse(key.team());
        var update = new Update().set("name", key.name());
        Map.of(
                        "templates",
                        terms.templates(body, team, caller),
                        "freeText",
                        terms.freeText(body, caller),
                        "expiresAt",
                        terms.expiry(body))
                .forEach((field, value) -> {
                    if (body.mentions(field)) {
                        update.set(field, value.orElse(null));
                    }
                });
        if (team != null && !team.equals(key.team())) {
            names.move(key.name(), team);
            keys.moveTo(team, key.name());
        }
        keys.change(id, update);
        return KeyView.of(find(id, caller), activity.all().get(id), null);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revoke(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        keys.revoke(find(id, caller).id());
    }

    /** Another team's key looks the same as none. */
    private ApiKey find(String id, Caller caller) {
        ApiKey found = keys.stored().stream()
                .filter(key -> key.id().equals(id) && caller.reaches(key.team()))
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_KEY.refusal(Refusal.quote(id)));
        AuditNote.current()
                .with("name", found.name())
                .with("role", Json.name(found.role()))
                .about(found.team());
        return found;
    }

    private List<String> origins(Fields body, Caller caller) {
        List<String> written = body.scalars("callbackOrigins");
        if (written.size() > MAX_ORIGINS) {
            throw ErrorCode.TOO_MANY_ENTRIES.at("callbackOrigins", MAX_ORIGINS);
        }
        return written.stream()
                .map(text -> Urls.origin("callbackOrigins", text))
                .map(origin -> addresses.requireGranted("callbackOrigins", origin, caller))
                .distinct()
                .toList();
    }
}
