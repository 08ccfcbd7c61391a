package org.smsrelay.api.batches;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.accept.Regions;
import org.smsrelay.api.accept.Rows;
import org.smsrelay.api.batches.sheet.Spreadsheet;
import org.smsrelay.api.batches.sheet.Wanted;
import org.smsrelay.api.input.Names;
import org.smsrelay.api.input.Times;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.api.limits.Charge;
import org.smsrelay.api.limits.Limits;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.Secret;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.numbers.Numbers;
import org.smsrelay.common.work.Unavailable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Previews an upload, or accepts it: all of it is then stored, and nothing has been sent yet. */
@Component
final class Intake {
    private static final int MAX_KEY_LENGTH = 255;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final Rows rows;
    private final Batches batches;
    private final Pages pages;
    private final Regions regions;
    private final Limits limits;
    private final PhoneForecast forecast;
    private final Secret secret;
    private final RelaySettings settings;
    private final Clock clock;

    /** A workbook's texts may take a third of the heap, so one file is read at a time. */
    private final ReentrantLock reading = new ReentrantLock(true);

    record Sample(int row, String to, String text, int segments) {}

    record Preview(
            @JsonUnwrapped Tally tally,
            List<Sample> samples,
            Instant sendAt,
            Instant expiresAt,
            PhoneForecast.@Nullable Outlook phones) {}

    Intake(
            Rows rows,
            Batches batches,
            Pages pages,
            Regions regions,
            Limits limits,
            PhoneForecast forecast,
            Secret secret,
            RelaySettings settings,
            Clock clock) {
        this.rows = rows;
        this.batches = batches;
        this.pages = pages;
        this.regions = regions;
        this.limits = limits;
        this.forecast = forecast;
        this.secret = secret;
        this.settings = settings;
        this.clock = clock;
    }

    Preview preview(Upload upload, ApiKey key) {
        Rows.Order order = order(upload, key);
        Sorting sorted = sort(upload, order, line -> {});
        List<Sample> samples = sorted.first().entrySet().stream()
                .map(first -> new Sample(
                        first.getKey(),
                        first.getValue().to(),
                        first.getValue().content().body().text(),
                        first.getValue().content().segments()))
                .toList();
        Tally tally = sorted.tally();
        return new Preview(
                tally,
                samples,
                order.sendAt(),
                order.expiresAt(),
                forecast.of(order, tally).orElse(null));
    }

    Batch accept(Upload upload, ApiKey key, @Nullable String idempotencyKey) {
        if (idempotencyKey != null && (idempotencyKey.isBlank() || idempotencyKey.length() > MAX_KEY_LENGTH)) {
            throw Refusal.invalid("Idempotency-Key", "must have 1 to " + MAX_KEY_LENGTH + " characters.");
        }
        String claim = idempotencyKey == null
                ? Tokens.newToken("once")
                : digest("batch-claim", key.name() + "\n" + idempotencyKey);
        String fingerprint = digest("batch", upload.content());
        Batch batch = batches.claimed(claim).orElseGet(() -> acceptNew(upload, key, claim, fingerprint));
        if (!batch.fingerprint().equals(fingerprint)) {
            throw new Refusal(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "Idempotency-Key: was used for " + batch.id() + ", with another file or other fields.");
        }
        return batch;
    }

    /** Pages that an outage leaves behind belong to no batch, are never sent, and expire. */
    private Batch acceptNew(Upload upload, ApiKey key, String claim, String fingerprint) {
        Rows.Order order = order(upload, key);
        Instant now = order.stamp().acceptedAt();
        Pages.Writer writer = pages.writer(order);
        try {
            Sorting sorted = sort(upload, order, writer);
            Tally tally = sorted.tally();
            requireSendable(order, tally);
            rows.admit(List.copyOf(sorted.first().values()));
            var batch = new Batch(
                    order.reference(),
                    claim,
                    fingerprint,
                    upload.fileName(),
                    order,
                    tally,
                    writer.finish(),
                    0,
                    now,
                    null);
            Optional<Charge> charge = Optional.of(key)
                    .filter(ApiKey::hasLimits)
                    .map(limited ->
                            new Charge(limited, tally.total(), now, digest("ticket", claim + fingerprint), null));
            charge.ifPresent(limits::take);
            if (batches.add(batch)) {
                return batch;
            }
            Batch winner = batches.claimed(claim)
                    .orElseThrow(() -> new Unavailable("MongoDB does not show a batch yet.", null));
            if (!winner.id().equals(batch.id())) {
                writer.discard();
            }
            if (!winner.fingerprint().equals(fingerprint)) {
                charge.ifPresent(limits::giveBack);
            }
            return winner;
        } catch (Refusal refusal) {
            writer.discard();
            throw refusal;
        }
    }

    private static void requireSendable(Rows.Order order, Tally tally) {
        if (tally.total() == 0) {
            Tally.Skipped first = tally.rejected().getFirst();
            throw Refusal.invalid(
                    "file", "has no row that can be sent. Row %d: %s".formatted(first.row(), first.reason()));
        }
        if (!order.turnOf(tally.total() - 1).isBefore(order.expiresAt())) {
            throw Refusal.tooLarge(
                    "file",
                    "at the key's ratePerSecond of %d, the last of %d messages would expire before its turn. Split the file, or give a later expiresAt."
                            .formatted(order.rate(), tally.total()));
        }
    }

    private Rows.Order order(Upload upload, ApiKey key) {
        Fields fields = upload.fields();
        return rows.order(
                Batches.newId(clock.instant()),
                key,
                fields.requiredText("template", Names.MAX_LENGTH),
                time(fields, "sendAt"),
                time(fields, "expiresAt"));
    }

    private @Nullable Instant time(Fields fields, String name) {
        return fields.scalar(name)
                .map(text -> Times.time(name, text, settings.timeZone()))
                .orElse(null);
    }

    private Sorting sort(Upload upload, Rows.Order order, Consumer<Line> lines) {
        Wanted wanted = upload.wanted(order.template());
        var sorting = new Sorting(rows, order, this::recipient);
        awaitTurn();
        try {
            Spreadsheet.read(upload.file(), wanted, entry -> lines.accept(sorting.judge(entry)));
        } finally {
            reading.unlock();
        }
        return sorting;
    }

    private void awaitTurn() {
        try {
            if (!reading.tryLock(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new Unavailable("Another file is being read.", null);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        }
    }

    private String recipient(String written) {
        String number = Numbers.e164("number", written, settings.region());
        regions.require("number", number);
        return number;
    }

    private String digest(String purpose, String text) {
        return HexFormat.of().formatHex(secret.mac(purpose, text));
    }
}
