package org.smsrelay.api.webhooks;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.Paged;
import org.smsrelay.api.input.Query;
import org.smsrelay.api.keys.Keys;
import org.smsrelay.common.broker.Job;
import org.smsrelay.common.broker.OutboundMessage;
import org.smsrelay.common.broker.Publisher;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.webhooks.Deliveries;
import org.smsrelay.common.webhooks.Delivery;
import org.smsrelay.common.webhooks.Webhooks;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/webhooks")
final class DeliveryRoutes {
    private static final List<String> FILTERS = List.of("status", "receiver", "limit", "cursor");
    private static final int REPLAYS_AT_ONCE = 1000;
    private static final int MAX_REPLAYS = 10_000;

    private final Deliveries deliveries;
    private final Webhooks webhooks;
    private final Keys keys;
    private final Publisher publisher;
    private final Clock clock;

    record View(
            String id,
            Delivery.State status,
            String receiver,
            String origin,
            int calls,
            String error,
            Instant failedAt,
            JsonNode event) {
        static View of(Delivery delivery) {
            Job.Notify job = delivery.job();
            return new View(
                    delivery.id(),
                    delivery.status(),
                    job.receiver().owner(),
                    job.receiver().origin(),
                    job.calls(),
                    delivery.error(),
                    delivery.failedAt(),
                    Json.MAPPER.readTree(job.event()));
        }
    }

    record Page(List<View> deliveries, @Nullable String next) {}

    /** {@code more} says that failed deliveries are left, for another request. */
    record Replayed(int replayed, boolean more) {}

    DeliveryRoutes(Deliveries deliveries, Webhooks webhooks, Keys keys, Publisher publisher, Clock clock) {
        this.deliveries = deliveries;
        this.webhooks = webhooks;
        this.keys = keys;
        this.publisher = publisher;
        this.clock = clock;
    }

    @GetMapping("/deliveries")
    Page list(@RequestParam Map<String, String> parameters) {
        var query = new Query(parameters, FILTERS);
        Delivery.State status = query.get("status")
                .map(name -> Fields.choose("status", name, Delivery.State.class))
                .orElse(null);
        String receiver = query.get("receiver").orElse(null);
        String cursor = query.get("cursor").orElse(null);
        Paged<Delivery> page =
                Paged.fetch(query.pageSize(), most -> deliveries.page(status, receiver, cursor, most), Delivery::id);
        return new Page(page.rowsAs(View::of), page.next());
    }

    @PostMapping("/deliveries/{id}/replay")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Replayed replayOne(@PathVariable String id) {
        Delivery delivery = deliveries.find(id).orElseThrow(() -> Refusal.notFound("delivery with the id", id));
        if (delivery.status() != Delivery.State.FAILED) {
            throw new Refusal(
                    HttpStatus.CONFLICT,
                    "This delivery is " + Json.name(delivery.status()) + ", and only a failed one can be replayed.");
        }
        replay(List.of(delivery));
        return new Replayed(1, false);
    }

    /** {@code receiver} is a webhook's id, or a key's for its callbacks. Those outlive the key. */
    @PostMapping("/{receiver}/replay")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Replayed replayAll(@PathVariable String receiver) {
        List<Delivery> failed = deliveries.page(Delivery.State.FAILED, receiver, null, MAX_REPLAYS + 1);
        if (failed.isEmpty() && !webhooks.exists(receiver) && !keys.exists(receiver)) {
            throw Refusal.notFound("webhook or key with the id", receiver);
        }
        int count = Math.min(failed.size(), MAX_REPLAYS);
        ListUtils.partition(failed.subList(0, count), REPLAYS_AT_ONCE).forEach(this::replay);
        return new Replayed(count, failed.size() > count);
    }

    /** Publishes first, so that a crash leaves a delivery failed, and never replaying with no job behind it. */
    private void replay(List<Delivery> failed) {
        Instant now = clock.instant();
        publisher.publish(failed.stream()
                .map(delivery -> OutboundMessage.now(delivery.replay(now)))
                .toList());
        deliveries.replaying(failed);
    }
}
