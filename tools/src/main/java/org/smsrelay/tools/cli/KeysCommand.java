package org.smsrelay.tools.cli;

import org.smsrelay.tools.client.ApiClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "keys", description = "List, add and revoke API keys.")
final class KeysCommand extends ApiCommand {
    @Override
    public Integer call() {
        list();
        return 0;
    }

    @Command(name = "list", description = "List the keys, without their secrets.")
    void list() {
        var answer = api().get("/v1/keys");
        print(answer, () -> {
            var table = new Table().row("ID", "NAME", "ROLE", "CREATED");
            for (var key : answer.path("keys")) {
                table.row(Text.of(key, "id"), Text.of(key, "name"), Text.of(key, "role"), Text.time(key, "createdAt"));
            }
            table.print(out());
        });
    }

    @Command(name = "add", description = "Make a key and show it once.")
    void add(
            @Parameters(paramLabel = "NAME", description = "Who uses it; its messages carry this name as their sender.")
                    String name,
            @Option(
                            names = "--role",
                            paramLabel = "ROLE",
                            defaultValue = "sender",
                            description = "sender, operator or admin. Default: ${DEFAULT-VALUE}.")
                    String role) {
        var key = api().post("/v1/keys", object().put("name", name).put("role", role));
        print(key, () -> {
            new Table()
                    .field("Id", Text.of(key, "id"))
                    .field("Name", Text.of(key, "name"))
                    .field("Role", Text.of(key, "role"))
                    .field("Key", Text.of(key, "key"))
                    .print(out());
            out().println("Keep the key now: it is not shown again.");
        });
    }

    @Command(name = "revoke", description = "Revoke a key.")
    void revoke(@Parameters(paramLabel = "ID", description = "The key's id, as listed.") String id) {
        api().delete("/v1/keys/" + ApiClient.encode(id));
        print(object().put("revoked", id), "Revoked key %s.".formatted(id));
    }
}
