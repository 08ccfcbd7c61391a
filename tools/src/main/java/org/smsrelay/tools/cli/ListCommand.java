package org.smsrelay.tools.cli;

import static java.util.stream.Collectors.joining;

import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.client.ApiClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "list", description = "List messages, newest first.", sortOptions = false)
final class ListCommand extends ApiCommand {
    private static final int TEXT_CHARACTERS = 24;

    @Mixin
    Filter filter;

    @Option(names = "--limit", paramLabel = "N", description = "Messages on a page. Default: ${DEFAULT-VALUE}.")
    int limit = 20;

    @Option(names = "--cursor", paramLabel = "CURSOR", description = "Go on where the previous page ended.")
    @Nullable
    String cursor;

    @Override
    public Integer call() {
        var page = api().get("/v1/messages?" + query());
        print(page, () -> printPage(page));
        return 0;
    }

    private String query() {
        return filter.json()
                .put("limit", limit)
                .put("cursor", cursor)
                .removeNulls()
                .propertyStream()
                .map(field ->
                        field.getKey() + "=" + ApiClient.encode(field.getValue().asString()))
                .collect(joining("&"));
    }

    private void printPage(JsonNode page) {
        if (page.path("messages").isEmpty()) {
            out().println("No messages.");
            return;
        }
        var table = new Table().row("ID", "ACCEPTED", "TO", "TEXT", "STATUS", "CHANNEL");
        for (var message : page.path("messages")) {
            table.row(
                    Text.of(message, "id"),
                    Text.time(message, "acceptedAt"),
                    Text.of(message, "to"),
                    Text.shortened(Text.of(message, "text"), TEXT_CHARACTERS),
                    Text.of(message, "status"),
                    Text.of(message, "channel"));
        }
        table.print(out());
        if (page.hasNonNull("next")) {
            err().println(Text.printable("For more, add --cursor " + Text.of(page, "next")));
        }
    }
}
