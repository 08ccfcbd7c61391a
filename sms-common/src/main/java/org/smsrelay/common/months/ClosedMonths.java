package org.smsrelay.common.months;

import java.time.Duration;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.stereotype.Component;

/**
 * The months whose log has gone to an archive, or been removed for its age. Their messages have no history here, which would otherwise read as "not
 * sent yet", so nothing about them may be decided.
 */
@Component
public final class ClosedMonths {
    /** By then every service has seen a change. */
    public static final Duration SETTLING = Duration.ofSeconds(2);

    private final CachedCollection<Closed> cache;

    @Document("closed_months")
    public record Closed(@Id String month, @Nullable Boolean removed) {}

    public ClosedMonths(Caches caches) {
        this.cache = caches.of(Closed.class);
    }

    public static YearMonth monthOf(String messageId) {
        return YearMonth.from(MessageIds.acceptedAt(messageId).atZone(ZoneOffset.UTC));
    }

    /** Reads MongoDB only to confirm a yes, so that a month which was just restored is open at once. */
    public boolean hold(String messageId) {
        if (cache.all().isEmpty()) {
            return false;
        }
        Predicate<Closed> its =
                closed -> closed.month().equals(monthOf(messageId).toString());
        return cache.all().stream().anyMatch(its) && cache.fresh().stream().anyMatch(its);
    }

    public void requireOpen(String messageId) {
        if (hold(messageId)) {
            throw (isRemoved(monthOf(messageId)) ? ErrorCode.REMOVED : ErrorCode.ARCHIVED).refusal(monthOf(messageId));
        }
    }

    /** Whether it was dropped with no archive. */
    public boolean isRemoved(YearMonth month) {
        return cache.all().contains(new Closed(month.toString(), true));
    }

    public List<YearMonth> all() {
        return cache.fresh().stream()
                .map(closed -> YearMonth.parse(closed.month()))
                .toList();
    }

    public void close(YearMonth month, boolean removed) {
        cache.put(new Closed(month.toString(), removed ? true : null));
    }

    public void open(YearMonth month) {
        cache.delete(month.toString());
    }
}
