package org.smsrelay.tools.cli;

import static java.util.stream.Collectors.joining;

import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.client.ApiClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "list", description = "List messages, newest first.", sortOptions = false)
final class ListCommand extends ApiCommand {
    private static final int TEXT_CHARACTERS = 24;

    @Option(names = "--to", paramLabel = "NUMBER", description = "Only to this number.")
    @Nullable
    String to;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "Only with this status, such as scheduled or failed.")
    @Nullable
    String status;

    @Option(names = "--reference", paramLabel = "LABEL", description = "Only with this label.")
    @Nullable
    String reference;

    @Option(names = "--since", paramLabel = "TIME", description = "Only those accepted since this ISO 8601 time.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Only those accepted before this time.")
    @Nullable
    String until;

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
        return object().put("to", to)
                .put("status", status)
                .put("reference", reference)
                .put("since", since)
                .put("until", until)
                .put("limit", limit)
                .put("cursor", cursor)
                .removeNulls()
                .propertyStream()
                .map(filter -> filter.getKey() + "="
                        + ApiClient.encode(filter.getValue().asString()))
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
