package org.smsrelay.api.usage;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.index.IndexSlices;
import org.smsrelay.common.lifecycle.TakenAttempt;
import org.smsrelay.common.message.BudgetShare;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.store.Mongo;
import org.springframework.stereotype.Component;

/** Sums a slice of {@code current}, a page at a time, so that no query runs for long. */
@Component
public final class SliceReader {
    private static final int PAGE = 500;

    private final MongoCollection<Alike> rows;
    private final ZoneId zone;

    /** Messages that add to the same sums. */
    public record Alike(
            String sender,
            @Nullable String template,
            @Nullable List<TakenAttempt> taken,
            @Nullable BudgetShare settled,
            @Nullable Boolean simulated,
            long messages,
            long segments,
            String lastId) {}

    record Counted(UsageSums sums, long messages) {}

    SliceReader(MongoDatabase database, RelaySettings settings) {
        this.rows = database.getCollection("current", Alike.class);
        this.zone = settings.timeZone();
    }

    /**
     * Empty if the slice has more than so many messages.
     *
     * @param betweenPages may wait
     */
    Optional<Counted> read(Instant start, long most, Runnable betweenPages) {
        var parts = new ArrayList<UsageSums>();
        String after = MessageIds.lowestAt(start);
        long messages = 0;
        while (messages <= most) {

            List<Alike> page = pageAfter(after, MessageIds.lowestAt(start.plus(IndexSlices.LENGTH)));
            long size = page.stream().mapToLong(Alike::messages).sum();
            page.forEach(group -> parts.add(sumsOf(group)));
            messages += size;
            if (size < PAGE) {
                return Optional.of(new Counted(UsageSums.of(parts), messages));
            }
            after = Collections.max(page.stream().map(Alike::lastId).toList());
            betweenPages.run();
        }
        return Optional.empty();
    }

    private List<Alike> pageAfter(String after, String before) {
        var key = new Document();
        List.of("sender", "template", "taken", "settled", "simulated").forEach(field -> key.append(field, "$" + field));
        var sums = new Document("messages", "$messages")
                .append("segments", "$segments")
                .append("lastId", "$lastId");
        List<Bson> pipeline = List.of(
                Aggregates.match(Filters.and(Filters.gt("_id", after), Filters.lt("_id", before))),
                Aggregates.sort(Sorts.ascending("_id")),
                Aggregates.limit(PAGE),
                Aggregates.group(
                        key,
                        Accumulators.sum("messages", 1L),
                        Accumulators.sum("segments", new Document("$toLong", "$segments")),
                        Accumulators.max("lastId", "$_id")),
                Aggregates.replaceWith(new Document("$mergeObjects", List.of("$_id", sums))));
        return Mongo.call(() -> rows.aggregate(pipeline).into(new ArrayList<>()));
    }

    private UsageSums sumsOf(Alike group) {
        var sums = new ArrayList<UsageRow>();
        boolean chargedBefore = false;
        for (TakenAttempt attempt : requireNonNullElse(group.taken(), List.<TakenAttempt>of())) {
            var key = new UsageRow.Key(
                    LocalDate.ofInstant(attempt.at(), zone).toString(),
                    group.sender(),
                    group.template(),
                    attempt.channel(),
                    attempt.perSegment(),
                    attempt.charged(),
                    attempt.charged() && !chargedBefore,
                    attempt.result(),
                    group.simulated() != null);
            sums.add(new UsageRow(key, group.messages(), group.segments()));
            chargedBefore |= attempt.charged();
        }
        return new UsageSums(
                sums,
                Optional.ofNullable(group.settled()).stream()
                        .map(each -> new BudgetShare(
                                each.budget(),
                                new BigDecimal(each.amount())
                                        .multiply(BigDecimal.valueOf(group.messages()))
                                        .toPlainString()))
                        .toList());
    }
}
