package org.smsrelay.tools.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newNumber;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.months.ArchiveFile;
import org.smsrelay.tools.cli.SmsCommand;
import org.smsrelay.tools.client.Multipart;
import org.smsrelay.tools.stack.RunMode;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.system.FreePorts;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.TestSystem;
import tools.jackson.databind.JsonNode;

/** On a system of its own, whose whole database is searched and whose old months go. */
class ErasureIT {
    /** Each of these is filled below, and must end without the number. */
    private static final Set<String> PERSONAL = Set.of(
            "approvals",
            "audit",
            "batch_pages",
            "batches",
            "code_limits",
            "current",
            "deliveries",
            "delivery_backlog",
            "log",
            "opt_outs",
            "platform_sightings",
            "replies",
            "reservations",
            "verifications",
            "withdrawals");

    /** Each of these has been found to hold no recipient's number or text, or to hold only a hash, or only for minutes and encrypted. */
    private static final Set<String> OTHERS = Set.of(
            "alert_outbox",
            "alert_turns",
            "balances",
            "breakers",
            "budgets",
            "closed_months",
            "code_peaks",
            "delivery_counts",
            "dispatchers",
            "erased_numbers",
            "erasures",
            "inbox_progress",
            "incidents",
            "installation",
            "key_activity",
            "keys",
            "line_deliveries",
            "line_leases",
            "line_parts",
            "log_positions",
            "nonces",
            "people",
            "phone_offers",
            "phones",
            "prices",
            "recent_sends",
            "reply_paths",
            "restored_months",
            "routes",
            "selections",
            "sender_teams",
            "sessions",
            "switches",
            "teams",
            "templates",
            "unregistered_templates",
            "usage",
            "usage_days",
            "usage_slices",
            "verification_addresses",
            "verification_codes",
            "verification_days",
            "verification_senders",
            "verified_numbers",
            "waiting_pushes",
            "webhooks",
            "work_leases");

    private static final String TEXT = "只给他的话";
    private static final Map<String, String> SETTINGS = Map.of("SMS_WEBHOOKS_RETRY_FOR", "1s");

    private static Relay relay;

    @BeforeAll
    static void start() {
        relay = new Relay(TestSystem.separate(RunMode.SANDBOX, SETTINGS));
    }

    @AfterAll
    static void stop() {
        relay.system().close();
    }

    @Test
    void noCollectionIsForgotten() throws IOException {
        assertThat(DatabaseScan.declaredCollections())
                .as(
                        "List a new collection here. One that holds a number needs a NumberStore, and filling by the next test.")
                .isSubsetOf(Stream.concat(PERSONAL.stream(), OTHERS.stream()).toList());
    }

    @Test
    void afterAnErasureAndACrashNothingHoldsTheNumberOrItsTexts(@TempDir Path folder) throws Exception {
        String to = newNumber();
        String other = newNumber();
        var traces = List.of(to, TEXT, "王小明", to.substring(0, 3) + "****" + to.substring(7));
        var scan = new DatabaseScan(relay);
        var site = TeamSite.make(relay, "approvalOver", 1);
        relay.api()
                .put(
                        "/v1/platforms/aliyun/prices",
                        Map.of("chargedOn", "submit", "prices", List.of(Map.of("region", "CN", "perSegment", "0.05"))));

        String archived = relay.inject(to, Instant.parse("2024-02-03T00:00:00Z"), 1);
        relay.awaitStatus(archived, "delivered");
        Path archive = relay.system().installation().home().root().resolve("archives/sms-2024-02.jsonl.gz");
        sms("archive", "2024-02");
        Path olderCopy = Files.copy(archive, folder.resolve("copy.jsonl.gz"));
        String scheduled = fill(to, other, site);
        eventually().untilAsserted(() -> assertThat(scan.holding(traces)).isEqualTo(new TreeSet<>(PERSONAL)));
        var usage =
                eventually().until(this::usage, sums -> sums.path("complete").asBoolean());
        assertThat(usage.at("/total/messages").asInt()).isPositive();

        Path export = folder.resolve("person.json");
        assertThat(sms("erase", to, "--export", export.toString())).contains("archived_messages", "Nothing was erased");
        assertThat(Files.getPosixFilePermissions(export)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.readString(export))
                .contains(TEXT, archived, scheduled, "王小明")
                .doesNotContain(other, "731904");

        relay.system().stop(Service.DISPATCHER);
        String inAQueue = relay.send(textTo(to));
        String id =
                relay.api().post("/v1/erasures", Map.of("to", to)).path("id").asString();
        relay.system().kill(Service.API);
        relay.system().startAll(SETTINGS);
        var erasure = eventually()
                .until(
                        () -> relay.api().get("/v1/erasures/" + id),
                        one -> one.path("state").asString().equals("done"));

        assertThat(erasure.path("removed").propertyStream())
                .allSatisfy(store ->
                        assertThat(store.getValue().asInt()).as(store.getKey()).isPositive());
        Stream.of(scheduled, inAQueue)
                .forEach(one -> assertThat(relay.awaitField(one, "reason", "erased")
                                .path("status")
                                .asString())
                        .isEqualTo("cancelled"));
        new ArchiveFile(archive).read(event -> assertThat(event).doesNotContain(to));
        sms("archive", "restore", olderCopy.toString());
        assertThat(relay.get(archived).path("erased").asBoolean()).isTrue();
        relay.api().post("/v1/current/rebuild", null);
        assertThat(eventually().until(this::usage, sums -> sums.path("complete").asBoolean()))
                .isEqualTo(usage);
        assertThat(column(relay.api().get("/v1/parked").path("messages"), "body"))
                .hasSize(1)
                .allMatch(body -> !body.contains(to.substring(7)));

        // The others of its list and its batch still get theirs.
        int calls = relay.calls(to);
        column(site.colleague().get("/v1/approvals").path("approvals"), "id")
                .forEach(approval -> site.colleague().post("/v1/approvals/" + approval + "/approve", null));
        eventually().until(() -> relay.received(other).size() == 2);
        assertThat(scan.holding(traces)).isEmpty();

        relay.awaitField(relay.send(Relay.notice(to)), "reason", "blocked");
        assertThat(relay.calls(to)).isEqualTo(calls);
        relay.api().delete("/v1/opt-outs/" + to);
        relay.awaitStatus(relay.send(Relay.notice(to)), "delivered");
    }

    @Test
    void theConsoleShowsExportsAndErasesAndTheTrailTellsWhoLooked() {
        ConsoleScript.run(relay, "erasure.js", Map.of());
    }

    @Test
    void retentionTakesWhatIsOlderAndNothingThatCouldStillBeSent() throws Exception {
        String waitingTo = newNumber();
        relay.fault(waitingTo, "receipt", "none");
        String old = relay.inject(newNumber(), Instant.parse("2023-03-05T00:00:00Z"), 1);
        String besideWaiting = relay.inject(newNumber(), Instant.parse("2023-05-05T00:00:00Z"), 1);
        String waiting = relay.inject(waitingTo, Instant.parse("2023-05-06T00:00:00Z"), 1);
        String recent = relay.send(Relay.notice(newNumber()));
        Stream.of(old, besideWaiting, recent).forEach(id -> relay.awaitStatus(id, "delivered"));
        relay.awaitStatus(waiting, "submitted");
        // The other tests' month is younger than this.
        String age = Duration.between(
                                Instant.parse("2023-12-01T00:00:00Z"),
                                Clock.systemUTC().instant())
                        .toDays() + "d";

        relay.system().restart(Service.API, Map.of("SMS_RETENTION", age, "SMS_RETENTION_ACTION", "archive"));
        eventually()
                .until(() -> codeOf(old).equals("archived")
                        && relay.system().log(Service.API).contains("2023-05 is past"));
        var file = ArchiveFile.in(relay.system().installation().home().root().resolve("archives"), "2023-03");
        assertThat(file.read(event -> {}).events()).isEqualTo(3);
        assertThat(relay.get(besideWaiting).hasNonNull("to")).isTrue();

        String wrote = newNumber();
        relay.reply("aliyun", wrote, "旧的");
        relay.reply("aliyun", wrote, "新的");
        eventually().until(() -> repliesOf(wrote).size() == 2);
        relay.inDatabase(database -> database.getCollection("replies")
                .updateOne(Filters.eq("text", "旧的"), Updates.set("at", Instant.parse("2023-01-05T00:00:00Z"))));
        String older = relay.inject(newNumber(), Instant.parse("2023-01-05T00:00:00Z"), 1);
        relay.awaitStatus(older, "delivered");
        relay.system().restart(Service.API, Map.of("SMS_RETENTION", age));
        relay.awaitField(besideWaiting, "erased", "true");

        assertThat(repliesOf(wrote)).containsExactly("新的");
        assertThat(codeOf(older)).isEqualTo("removed");
        assertThat(List.of(waiting, recent)).allMatch(id -> relay.get(id).hasNonNull("to"));
        assertThat(sms("archive")).containsPattern("2023-01.*removed").containsPattern("2023-03.*archived");
    }

    /** Gives the id of a message that is scheduled. */
    private String fill(String to, String other, TeamSite site) throws Exception {
        var closed = "http://127.0.0.1:" + FreePorts.next().base();
        var app = relay.newKey(Relay.newName("app"), "sender", "callbackOrigins", List.of(closed));
        var keyed = Relay.with(textTo(to), "callbackUrl", closed + "/" + to, "reference", "user-" + to);
        String sent = app.call("POST", "/v1/messages", keyed, Map.of("Idempotency-Key", "to-" + to))
                .at("/messages/0/id")
                .asString();
        relay.awaitStatus(sent, "delivered");
        relay.reply("aliyun", to, TEXT);
        app.post("/v1/messages/cancel", Map.of("reference", "user-" + to));
        relay.awaitStatus(
                relay.api()
                        .post("/v1/verifications", Map.of("to", to, "template", "login-code"))
                        .path("id")
                        .asString(),
                "delivered");
        String scheduled = relay.send(Relay.with(textTo(to), "delay", "PT1H"));
        relay.awaitLogged(scheduled);
        site.clerk().post("/v1/messages", site.request(List.of(to, other)));
        var sheet = "phone,what,name\n%s,%s\n%s,停课\n%s,,王小明\n"
                .formatted(to, TEXT, other, to)
                .getBytes(UTF_8);
        site.clerk().post("/v1/batches", new Multipart(Map.of("template", site.name()), "a.csv", sheet));
        relay.api().put("/v1/opt-outs/" + to, Map.of("scope", "all"));
        relay.onBroker(channel -> {
            for (Object recipients : List.of(to, List.of(to, other))) {
                channel.basicPublish("sms", "send", null, Json.bytes(Map.of("to", recipients, "text", "x")));
            }
        });
        eventually().until(() -> relay.api().get("/v1/parked").path("total").asInt() == 2);
        relay.inDatabase(database -> {
            // A phone's search of a platform's records leaves this.
            database.getCollection("platform_sightings")
                    .insertOne(new Document("_id", "seen")
                            .append("to", "+86" + to)
                            .append("sentAt", Clock.systemUTC().instant()));
            // An event that is put off for longer than the test.
            Document failed = eventually()
                    .until(() -> database.getCollection("deliveries").find().first(), Objects::nonNull);
            database.getCollection("delivery_backlog")
                    .insertOne(new Document("_id", sent + "_9_key")
                            .append("receiverKey", "key " + closed)
                            .append("dueAt", Clock.systemUTC().instant().plusSeconds(3600))
                            .append(
                                    "job",
                                    failed.get("job", Document.class)
                                            .append(
                                                    "since",
                                                    Clock.systemUTC().instant().plusSeconds(3600))));
        });
        return scheduled;
    }

    private static Map<String, Object> textTo(String to) {
        return Relay.notice(to, "params", Map.of("course", TEXT, "time", "9:00"));
    }

    private static List<String> repliesOf(String number) {
        return column(relay.api().get("/v1/replies?to=" + number).path("replies"), "text");
    }

    private JsonNode usage() {
        return relay.api().get("/v1/usage");
    }

    private static String codeOf(String id) {
        return relay.api()
                .raw("GET", "/v1/messages/" + id, null)
                .json()
                .path("code")
                .asString("");
    }

    private static String sms(String... arguments) {
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        int exitCode = SmsCommand.run(
                Map.of("SMS_HOME", relay.system().installation().home().root().toString()), writer, writer, arguments);
        assertThat(exitCode).as("%s", output).isZero();
        return output.toString();
    }
}
