package org.smsrelay.tools.bench;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.bson.Document;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Waiting;

/**
 * The least that MongoDB spends on a message: copies of a real one's documents, written by one client in full calls, under
 * the product's indexes. The services are paused meanwhile, so that they share neither MongoDB nor the processors.
 */
record DatabaseFloor(BenchContext context) {
    private static final int DOCUMENTS = 4000;
    private static final int IN_A_CALL = 200;
    private static final String EVENTS = "floor_events";
    private static final String ROWS = "floor_rows";

    /** In milliseconds of MongoDB's processor time, for one message. */
    private record Costs(double claim, double answer, double insertRow, double load, double updateRow) {
        double handover() {
            return claim + answer + insertRow;
        }

        double withReceipt() {
            return handover() + load + answer + updateRow;
        }
    }

    void measure() {
        var database = context.database();
        var newest = database.newestId();
        var id = context.relay().send(context.platform().expect(1).number(0));
        if (!Waiting.until(Duration.ofMinutes(1), () -> database.sentAfter(newest) > 0)) {
            throw new UserError("The message to copy was not sent within a minute.");
        }
        var month = Collections.max(database.months());
        var row = requireNonNull(database.rows().find(Filters.eq(id)).first());
        var events = database.collection(month)
                .find(Filters.in("_id", id + ":0001", id + ":0002"))
                .into(new ArrayList<>());
        context.relay().reset();
        var runs = context.relay().whilePaused(() -> {
            run(month, events, row);
            return context.repeat(() -> run(month, events, row));
        });
        context.report()
                .figure(
                        "MongoDB's CPU to hand a message over",
                        Report.text("%.2f ms", Sample.of(runs, Costs::handover).median()));
        context.report()
                .figure(
                        "The same with its receipt",
                        Report.text(
                                "%.2f ms", Sample.of(runs, Costs::withReceipt).median()));
    }

    private Costs run(String month, List<Document> events, Document row) {
        var log = emptyCopy(month, EVENTS);
        var rows = emptyCopy("current", ROWS);
        var delivered = Updates.combine(
                Updates.set("sequence", 3),
                Updates.set("status", "DELIVERED"),
                Updates.unset("waitingFor"),
                Updates.unset("due"));
        var costs = new Costs(
                cost(ids -> log.insertMany(copies(events.getFirst(), ids, ":0001"))),
                cost(ids -> log.insertMany(copies(events.getLast(), ids, ":0002"))),
                cost(ids -> rows.insertMany(copies(row, ids, ""))),
                cost(ids -> log.find(Filters.in(
                                "_id",
                                ids.stream()
                                        .flatMap(id -> Stream.of(id + ":0001", id + ":0002"))
                                        .toList()))
                        .batchSize(2 * IN_A_CALL + 1)
                        .into(new ArrayList<>())),
                cost(ids -> rows.updateMany(Filters.in("_id", ids), delivered)));
        context.report()
                .note(Report.text(
                        "ms each: claim %.2f, later event %.2f, new summary %.2f, history read %.2f, summary updated %.2f",
                        costs.claim(), costs.answer(), costs.insertRow(), costs.load(), costs.updateRow()));
        log.drop();
        rows.drop();
        return costs;
    }

    private MongoCollection<Document> emptyCopy(String original, String name) {
        var database = context.database();
        database.run(new Document("createIndexes", name)
                .append("indexes", database.collection(original).listIndexes().into(new ArrayList<>())));
        return database.collection(name);
    }

    private double cost(Consumer<List<String>> call) {
        var ids = IntStream.range(0, context.options().count(DOCUMENTS))
                .mapToObj(i -> Report.text("%034d", i))
                .toList();
        var mongodb = requireNonNull(context.relay().processes().get("mongodb"));
        double before = Processes.cpuSeconds(mongodb);
        ListUtils.partition(ids, IN_A_CALL).forEach(call);
        return (Processes.cpuSeconds(mongodb) - before) * 1e3 / ids.size();
    }

    private static List<Document> copies(Document original, List<String> ids, String ending) {
        return ids.stream()
                .map(id -> new Document(original).append("_id", id + ending))
                .toList();
    }
}
