package org.smsrelay.api.webhooks;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.AuditNote;
import org.smsrelay.api.input.Urls;
import org.smsrelay.api.keys.Caller;
import org.smsrelay.api.keys.Keys;
import org.smsrelay.api.keys.ReceiverAddresses;
import org.smsrelay.api.keys.Role;
import org.smsrelay.api.keys.TeamField;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.text.Language;
import org.smsrelay.common.webhooks.CallErrors;
import org.smsrelay.common.webhooks.Deliveries;
import org.smsrelay.common.webhooks.DeliveryBacklog;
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
    private final DeliveryBacklog backlog;
    private final Keys keys;
    private final Secret secret;
    private final Clock clock;
    private final ReceiverOwners owners;
    private final TeamField teams;
    private final ReceiverAddresses addresses;

    /** {@code secret} is there only in the answer that creates it. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record View(
            String id,
            String url,
            @Nullable String team,
            List<Webhooks.EventType> events,
            Instant createdAt,
            @Nullable String secret) {}

    /**
     * The events that wait for a slow or failing receiver.
     *
     * @param keyName for a key's callbacks
     * @param explanation why its calls fail; absent if it is only slow
     */
    record Backlog(
            String receiver,
            @Nullable String keyName,
            String origin,
            long waiting,
            Instant since,
            @Nullable String explanation) {}

    record Listing(List<View> webhooks, List<Backlog> backlogs) {}

    WebhookRoutes(
            Webhooks webhooks,
            Deliveries deliveries,
            DeliveryBacklog backlog,
            Keys keys,
            Secret secret,
            Clock clock,
            ReceiverOwners owners,
            TeamField teams,
            ReceiverAddresses addresses) {
        this.teams = teams;
        this.addresses = addresses;
        this.owners = owners;
        this.backlog = backlog;
        this.keys = keys;
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.secret = secret;
        this.clock = clock;
    }

    /** A URL may hold a token, so an operator sees only its origin. */
    @GetMapping
    Listing list(@AuthenticationPrincipal Caller caller, Language language) {
        return new Listing(
                webhooks.all().stream()
                        .filter(webhook -> caller.reaches(webhook.team()))
                        .map(webhook -> new View(
                                webhook.id(),
                                caller.role() == Role.ADMIN
                                        ? webhook.url()
                                        : webhook.receiver().origin(),
                                webhook.team(),
                                webhook.events(),
                                webhook.createdAt(),
                                null))
                        .toList(),
                backlog.receiverKeys().stream()
                        .flatMap(key -> backlogOf(key, language).stream())
                        .filter(waiting -> owners.isReachedBy(caller, waiting.receiver()))
                        .toList());
    }

    private Optional<Backlog> backlogOf(String key, Language language) {
        return backlog.oldest(key)
                .map(oldest -> new Backlog(
                        oldest.receiver().owner(),
                        keys.nameOf(oldest.receiver().owner()).orElse(null),
                        oldest.receiver().origin(),
                        backlog.count(key),
                        oldest.since(),
                        backlog.latestError(key)
                                .map(error -> CallErrors.explain(error).plain(language))
                                .orElse(null)));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    View create(@AuthenticationPrincipal Caller caller, Fields body) {
        String url = Urls.check(
                "url", body.only("url", "team", "events").scalar("url").orElseThrow(() -> body.missing("url")));
        String team = teams.in(body, caller).orElse(null);
        addresses.requireGranted("url", url, caller);
        if (webhooks.all().stream()
                        .filter(other -> Objects.equals(other.team(), team))
                        .count()
                >= MAX_WEBHOOKS) {
            throw ErrorCode.TOO_MANY_WEBHOOKS.refusal(MAX_WEBHOOKS);
        }
        var webhook = new Webhooks.Webhook(Tokens.newId("wh"), url, clock.instant(), team, eventsIn(body));
        webhooks.add(webhook);
        AuditNote.current()
                .with("id", webhook.id())
                .with("eventTypes", webhook.events().stream().map(Json::name).collect(Collectors.joining(", ")))
                .with("url", webhook.receiver().origin());
        return new View(
                webhook.id(), url, team, webhook.events(), webhook.createdAt(), secret.forWebhooks(webhook.id()));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        Webhooks.Webhook found = webhooks.all().stream()
                .filter(webhook -> webhook.id().equals(id) && caller.reaches(webhook.team()))
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_WEBHOOK.refusal(Refusal.quote(id)));
        AuditNote.current().with("url", found.receiver().origin());
        webhooks.delete(id);
        deliveries.forget(id);
    }

    private static List<Webhooks.EventType> eventsIn(Fields body) {
        if (!body.has("events")) {
            return Webhooks.DEFAULT_EVENTS;
        }
        List<Webhooks.EventType> events = body.scalars("events").stream()
                .map(name -> Fields.choose("events", name, Webhooks.EventType.class))
                .distinct()
                .sorted()
                .toList();
        if (events.isEmpty()) {
            throw body.invalid("events", ErrorCode.EMPTY);
        }
        return events;
    }
}
