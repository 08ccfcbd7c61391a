package org.smsrelay.api.webhooks;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.Urls;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.api.keys.Role;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.webhooks.Deliveries;
import org.smsrelay.common.webhooks.Webhooks;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/webhooks")
final class WebhookRoutes {
    private static final int MAX_WEBHOOKS = 20;

    private final Webhooks webhooks;
    private final Deliveries deliveries;
    private final Secret secret;
    private final Clock clock;

    /** {@code secret} is there only in the answer that creates it. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record View(
            String id,
            String url,
            Instant createdAt,
            @Nullable String secret) {}

    WebhookRoutes(Webhooks webhooks, Deliveries deliveries, Secret secret, Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.secret = secret;
        this.clock = clock;
    }

    /** A URL may hold a token, so an operator sees only its origin. */
    @GetMapping
    Map<String, List<View>> list(@AuthenticationPrincipal ApiKey caller) {
        return Map.of(
                "webhooks",
                webhooks.all().stream()
                        .map(webhook -> new View(
                                webhook.id(),
                                caller.role() == Role.ADMIN
                                        ? webhook.url()
                                        : webhook.receiver().origin(),
                                webhook.createdAt(),
                                null))
                        .toList());
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    View create(Fields body) {
        String url = Urls.check("url", body.only("url").scalar("url").orElseThrow(() -> body.missing("url")));
        if (webhooks.all().size() >= MAX_WEBHOOKS) {
            throw new Refusal(
                    HttpStatus.CONFLICT,
                    "There are " + MAX_WEBHOOKS + " webhooks, which is the limit. Delete one first.");
        }
        var webhook = new Webhooks.Webhook(Tokens.newId("wh"), url, clock.instant());
        webhooks.add(webhook);
        return new View(webhook.id(), url, webhook.createdAt(), secret.forWebhooks(webhook.id()));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id) {
        if (!webhooks.delete(id)) {
            throw Refusal.notFound("webhook with the id", id);
        }
        deliveries.forget(id);
    }
}
