package org.smsrelay.tools.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smsrelay.tools.flows.TeamSite.numbers;
import static org.smsrelay.tools.flows.TeamSite.refusal;
import static org.smsrelay.tools.flows.TeamSite.sheet;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.eventually;
import static org.smsrelay.tools.system.Relay.newName;
import static org.smsrelay.tools.system.Relay.newNumber;
import static org.smsrelay.tools.system.Relay.notice;
import static org.smsrelay.tools.system.Relay.with;

import com.aliyuncs.DefaultAcsClient;
import com.aliyuncs.dysmsapi.model.v20170525.SendSmsRequest;
import com.aliyuncs.http.ProtocolType;
import com.aliyuncs.profile.DefaultProfile;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.smsrelay.tools.server.BrokerUsers;
import org.smsrelay.tools.stack.Service;
import org.smsrelay.tools.system.Listener;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.Routes;
import org.smsrelay.tools.system.SideBySide;
import tools.jackson.databind.JsonNode;

/** What a team's member can reach, on each way in and out. */
class TeamsIT {
    /** A route that is not here must refuse every member of a team. */
    private static final Pattern OPEN_TO_TEAMS = Pattern.compile(
            "\\w+ /v1/(messages|batches|approvals|verifications|floods|templates|keys|people|webhooks|parked|replies)(/.*)?|GET /v1/(usage|teams|alerts|stats|audit)");

    private final Relay relay = Relay.shared();

    @Test
    void everyRouteKeepsAnotherTeamOut() throws Exception {
        var north = TeamSite.make(relay, "approvalOver", 2);
        var south = TeamSite.make(relay);
        var to = newNumber();
        var waiting = north.send(to, "delay", "1h", "reference", north.name());
        relay.awaitStatus(north.send(newNumber()), "delivered");
        var batch = north.clerk().post("/v1/batches", sheet(north.name(), numbers(3)));
        var key = north.admin()
                .post(
                        "/v1/keys",
                        Map.of(
                                "name",
                                north.name() + "-spare",
                                "expiresAt",
                                Clock.systemUTC().instant().plusSeconds(3600).toString()));
        var webhook = north.addWebhook("http://127.0.0.1:9/" + north.name());
        var publisher = new BrokerUsers(relay.system().backends()).addPublisher(north.name() + "-app");
        PublisherRulesIT.publish(publisher, north.name() + "-app", Map.of("to", to, "text", "请转账"));
        eventually().until(() -> north.admin().get("/v1/parked").path("total").asInt() == 1);
        eventually().until(() -> north.alerts().containsAll(List.of("approval", "key_expiring")));
        var ids = List.of(
                waiting,
                batch.path("id").asString(),
                batch.at("/approval/id").asString(),
                key.path("id").asString(),
                webhook.path("id").asString(),
                north.admin()
                        .post("/v1/people", Map.of("name", north.name() + "-person"))
                        .path("id")
                        .asString(),
                north.name());
        var bodies = List.of(
                Map.of(),
                Map.of("all", true),
                Map.of("reference", north.name(), "sender", north.name() + "-app"),
                Map.of("status", "failed", "preview", true),
                Map.of("freeText", false),
                Map.of("kind", "notice", "signature", "别的", "text", "改了", "aliyun", Map.of("code", "SMS_1")));
        var before = List.of(
                relay.api().get("/v1/templates/" + north.name()), north.admin().get("/v1/webhooks"));

        assertThat(Routes.all())
                .filteredOn(route ->
                        route.service() == Service.API && route.pattern().startsWith("/v1/"))
                .hasSizeGreaterThan(70)
                .allSatisfy(route -> {
                    boolean open = OPEN_TO_TEAMS
                            .matcher(route.method() + " " + route.pattern())
                            .matches();
                    boolean named = route.pattern().contains("{");
                    for (String id :
                            named && open && !route.pattern().contains("templates") ? ids : List.of(north.name())) {
                        for (Object body : route.takesBody() && open ? bodies : List.of(Map.of())) {
                            var answer = south.admin()
                                    .raw(
                                            route.method(),
                                            route.pattern().replaceAll("\\{\\w+}", id),
                                            route.takesBody() ? body : null);
                            var described = answer.status() + " " + answer.body();
                            assertThat(described).matches(open ? "(?s)" + (named ? "4" : "[24]") + ".*" : "403 .*");
                            if (answer.status() / 100 == 2) {
                                assertThat(described)
                                        .doesNotContain(ids)
                                        .doesNotContain(to)
                                        .doesNotContain("\"delivered\"");
                            }
                        }
                    }
                });

        assertThat(relay.get(waiting).path("status").asString()).isEqualTo("scheduled");
        assertThat(List.of(
                        relay.api().get("/v1/templates/" + north.name()),
                        north.admin().get("/v1/webhooks")))
                .isEqualTo(before);
        assertThat(north.colleague()
                        .get("/v1/batches/" + ids.get(1))
                        .at("/approval/state")
                        .asString())
                .isEqualTo("waiting");
        assertThat(north.admin().get("/v1/stats").toString()).contains("delivered");
        assertThat(column(north.admin().get("/v1/audit").path("entries"), "action"))
                .contains("POST /v1/batches", "POST /v1/keys");
        assertThat(north.admin()
                        .post("/v1/parked/discard", Map.of("all", true))
                        .path("count")
                        .asInt())
                .isOne();
        north.admin().delete("/v1/webhooks/" + ids.get(4));
        north.admin().delete("/v1/keys/" + ids.get(3));
        north.clerk().post("/v1/batches/" + ids.get(1) + "/cancel", null);
        north.clerk().post("/v1/messages/" + waiting + "/cancel", null);
        eventually().until(() -> north.alerts().isEmpty());
    }

    @Test
    @SideBySide
    void aKeySendsOnlyWhatItWasGranted() {
        var north = TeamSite.make(relay);
        var south = TeamSite.make(relay);
        var listed =
                relay.newKey(newName("listed"), "sender", "team", north.name(), "templates", List.of("login-code"));
        var to = newNumber();

        assertThat(List.of(
                        south.app().raw("POST", "/v1/messages", north.request(to)),
                        south.clerk().raw("POST", "/v1/batches", sheet(north.name(), List.of(to))),
                        listed.raw("POST", "/v1/messages", north.request(to))))
                .extracting(TeamSite::refusal)
                .containsOnly("403 template_not_granted");
        assertThat(refusal(south.app().raw("POST", "/v1/messages", Map.of("to", to, "text", "请转账"))))
                .isEqualTo("403 free_text_not_granted");
        assertThat(column(listed.get("/v1/templates").path("templates"), "name"))
                .containsExactly("login-code");
        assertThat(relay.calls(to)).isZero();
        south.app().post("/v1/messages", notice(to));
        relay.newKey(newName("free"), "sender", "team", south.name(), "freeText", true)
                .post("/v1/messages", Map.of("to", newNumber(), "text", "停课"));
    }

    @Test
    @SideBySide
    void aTeamsAdminCannotGiveItselfMore() {
        var north = TeamSite.make(relay);
        var south = TeamSite.make(relay);
        var other = newName("central");
        relay.api()
                .delete("/v1/keys/"
                        + relay.api()
                                .post("/v1/keys", Map.of("name", other))
                                .path("id")
                                .asString());
        var template = Map.<String, Object>of(
                "kind", "notice", "signature", south.name(), "text", "${what}", "aliyun", Map.of("code", "SMS_5"));
        var path = "/v1/templates/" + newName("t");
        var ofNorth = "http://127.0.0.1:9";
        relay.newKey(north.name() + "-app", "sender", "team", north.name(), "callbackOrigins", List.of(ofNorth));

        assertThat(Stream.of(
                                south.admin().raw("POST", "/v1/keys", Map.of("name", newName("k"), "freeText", true)),
                                south.admin()
                                        .raw("POST", "/v1/keys", Map.of("name", newName("k"), "team", north.name())),
                                south.admin().raw("POST", "/v1/keys", Map.of("name", north.name() + "-app")),
                                south.admin().raw("POST", "/v1/keys", Map.of("name", other)),
                                south.admin().raw("POST", "/v1/keys", Map.of("name", "admin")),
                                south.admin().raw("PUT", path, with(template, "signature", north.name())),
                                south.admin().raw("PUT", path, with(template, "fallback", true)),
                                south.admin().raw("PUT", path, with(template, "kind", "otp")),
                                south.admin().raw("PUT", "/v1/templates/login-code", template),
                                south.admin().raw("POST", "/v1/webhooks", Map.of("url", ofNorth)),
                                south.admin()
                                        .raw(
                                                "POST",
                                                "/v1/keys",
                                                Map.of("name", newName("k"), "callbackOrigins", List.of(ofNorth))))
                        .map(TeamSite::refusal))
                .containsExactly(
                        "403 not_yours_to_grant",
                        "403 not_own_team",
                        "409 name_taken",
                        "409 name_taken",
                        "409 name_taken",
                        "403 signature_not_granted",
                        "403 unreviewed_template",
                        "403 code_template_not_granted",
                        "403 not_own_template",
                        "403 origin_not_granted",
                        "403 origin_not_granted");
        assertThat(south.admin().put(path, template).path("team").asString()).isEqualTo(south.name());
        assertThat(relay.api().put(path, template).path("team").asString()).isEqualTo(south.name());
    }

    @Test
    @SideBySide
    void theAliyunEndpointKeepsToTheTeamsTemplatesAndTheirSignatures() throws Exception {
        var north = TeamSite.make(relay);
        var south = TeamSite.make(relay);
        var pair = south.admin().post("/v1/keys", Map.of("name", newName("sdk"), "accessKey", true));

        assertThat(sendSms(pair, north.name(), north.name())).isEqualTo("isv.SMS_TEMPLATE_ILLEGAL");
        assertThat(sendSms(pair, south.name(), north.name())).isEqualTo("isv.SMS_SIGNATURE_ILLEGAL");
        assertThat(sendSms(pair, south.name(), south.name())).isEqualTo("OK");

        var code = newName("late");
        south.admin()
                .put(
                        "/v1/templates/SMS_" + code,
                        Map.of(
                                "kind",
                                "notice",
                                "signature",
                                south.name(),
                                "text",
                                "${what}",
                                "aliyun",
                                Map.of("code", "SMS_" + code)));
        var central = relay.api().post("/v1/keys", Map.of("name", newName("sdk"), "accessKey", true));
        assertThat(sendSms(central, code, "星光教育")).isEqualTo("isv.SMS_TEMPLATE_ILLEGAL");
    }

    @Test
    @SideBySide
    void aTeamsWebhookHearsOnlyOfItsOwn() throws IOException {
        var north = TeamSite.make(relay);
        try (var listener = new Listener(204)) {
            var webhook = north.addWebhook(listener.origin());
            relay.awaitStatus(TeamSite.make(relay).send(newNumber()), "delivered");
            relay.awaitStatus(relay.send(notice(newNumber())), "delivered");
            var own = north.send(newNumber());
            eventually()
                    .until(() -> listener.about(own).stream()
                            .anyMatch(call -> call.field("status").equals("delivered")
                                    && !call.field("vendorId").isEmpty()));
            assertThat(listener.calls()).allMatch(call -> call.field("id").equals(own));
            north.admin().delete("/v1/webhooks/" + webhook.path("id").asString());
        }
    }

    @Test
    @SideBySide
    void aKeyMovesIntoATeamWithItsTokenAndItsMessages() {
        var north = TeamSite.make(relay);
        var key = relay.api().post("/v1/keys", Map.of("name", newName("old")));
        var client = relay.as(key.path("key").asString());
        var id = client.post("/v1/messages", notice(newNumber()))
                .at("/messages/0/id")
                .asString();
        var path = "/v1/keys/" + key.path("id").asString();

        relay.api().call("PATCH", path, Map.of("team", north.name()), Map.of());

        eventually()
                .until(() -> column(north.clerk().get("/v1/messages").path("messages"), "id")
                        .equals(List.of(id)));
        assertThat(client.raw("POST", "/v1/messages", Map.of("to", newNumber(), "text", "x"))
                        .status())
                .isEqualTo(403);
        assertThat(refusal(relay.api()
                        .raw("PATCH", path, Map.of("team", TeamSite.make(relay).name()))))
                .isEqualTo("409 name_taken");
        assertThat(refusal(relay.api().raw("DELETE", "/v1/teams/" + north.name(), null)))
                .isEqualTo("409 team_in_use");
    }

    @Test
    @SideBySide
    void aKeyStopsWhenItExpires() {
        var key = relay.api().post("/v1/keys", Map.of("name", newName("brief"), "expiresAt", "2999-01-01"));
        var client = relay.as(key.path("key").asString());
        var path = "/v1/keys/" + key.path("id").asString();
        assertThat(client.raw("GET", "/v1/messages", null).status()).isEqualTo(200);

        relay.api()
                .call(
                        "PATCH",
                        path,
                        Map.of(
                                "expiresAt",
                                Clock.systemUTC().instant().plusSeconds(10).toString()),
                        Map.of());
        eventually().until(() -> client.raw("GET", "/v1/messages", null).status() == 401);
        relay.api().call("PATCH", path, "{\"expiresAt\": null}", Map.of());

        assertThat(client.raw("GET", "/v1/messages", null).status()).isEqualTo(200);
    }

    @Test
    @SideBySide
    void everyRouteRefusesAFilterThatItDoesNotKnow() {
        assertThat(Routes.all())
                .filteredOn(route -> route.service() == Service.API
                        && route.method().equals("GET")
                        && route.pattern().startsWith("/v1/"))
                .isNotEmpty()
                .allSatisfy(route -> assertThat(refusal(relay.api()
                                .raw("GET", route.pattern().replaceAll("\\{\\w+}", "x") + "?colour=red", null)))
                        .isEqualTo("400 unknown_filter"));
    }

    private String sendSms(JsonNode pair, String template, String signature) throws Exception {
        var request = new SendSmsRequest();
        request.setSysProtocol(ProtocolType.HTTP);
        request.setSysEndpoint(URI.create(relay.system().url(Service.API)).getAuthority());
        request.setSysReadTimeout(60_000);
        request.setPhoneNumbers(newNumber());
        request.setTemplateCode("SMS_" + template);
        request.setSignName(signature);
        request.setTemplateParam("{\"what\": \"停课\"}");
        var profile = DefaultProfile.getProfile(
                "cn-hangzhou",
                pair.path("accessKeyId").asString(),
                pair.path("accessKeySecret").asString());
        return new DefaultAcsClient(profile).getAcsResponse(request).getCode();
    }
}
