package org.smsrelay.tools.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.smsrelay.tools.system.Relay.column;
import static org.smsrelay.tools.system.Relay.newName;
import static org.smsrelay.tools.system.Relay.with;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.smsrelay.common.broker.Receiver;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.client.Multipart;
import org.smsrelay.tools.system.Relay;
import tools.jackson.databind.JsonNode;

/** A new team with a key of each role, a template under its own signature, and its things' names, which all hold its own. */
record TeamSite(Relay relay, String name, ApiClient admin, ApiClient clerk, ApiClient colleague, ApiClient app) {
    /** The team's fields come as name, value, name, value. */
    static TeamSite make(Relay relay, Object... rules) {
        var name = newName("site").replace("-159", "-");
        relay.api().post("/v1/teams", with(Map.of("name", name), rules));
        relay.system().sandbox().put("/aliyun/templates/SMS_" + name, Map.of("text", "${what}"));
        relay.api()
                .put(
                        "/v1/templates/" + name,
                        Map.of(
                                "kind",
                                "notice",
                                "signature",
                                name,
                                "text",
                                "${what}",
                                "team",
                                name,
                                "aliyun",
                                Map.of("code", "SMS_" + name)));
        return new TeamSite(
                relay,
                name,
                relay.newKey(name + "-admin", "admin", "team", name),
                relay.newKey(name + "-clerk", "clerk", "team", name),
                relay.newKey(name + "-colleague", "clerk", "team", name),
                relay.newKey(name + "-app", "sender", "team", name));
    }

    static List<String> numbers(int count) {
        return Stream.generate(Relay::newNumber).limit(count).toList();
    }

    static Multipart sheet(String template, List<String> to, Object... more) {
        var fields = new HashMap<String, String>();
        with(Map.of("template", template), more).forEach((field, value) -> fields.put(field, value.toString()));
        var rows = to.stream().map(number -> number + ",停课\n").collect(Collectors.joining());
        return new Multipart(fields, template + ".csv", ("phone,what\n" + rows).getBytes(UTF_8));
    }

    Map<String, Object> request(Object to, Object... more) {
        return with(Map.of("to", to, "template", name, "params", Map.of("what", "停课")), more);
    }

    String send(Object to, Object... more) {
        return app.post("/v1/messages", request(to, more)).at("/messages/0/id").asString();
    }

    /** As "status code". */
    static String refusal(ApiClient.Response answer) {
        return answer.status() + " " + answer.json().path("code").asString("");
    }

    /** The team's admin adds it, once the team has been given its address. */
    JsonNode addWebhook(String url, Object... more) {
        relay.newKey(name + "-app", "sender", "team", name, "callbackOrigins", List.of(Receiver.originOf(url)));
        return admin.post("/v1/webhooks", with(Map.of("url", url), more));
    }

    List<String> alerts() {
        return column(admin.get("/v1/alerts").path("alerts"), "type");
    }
}
