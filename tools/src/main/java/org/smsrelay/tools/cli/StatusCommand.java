package org.smsrelay.tools.cli;

import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(name = "status", description = "Show the channels, the phones, today's counts and the queues.")
final class StatusCommand extends ApiCommand {
    @Override
    public Integer call() {
        var status = api().get("/v1/status");
        print(status, () -> {
            new Table().field("Mode", Text.of(status, "mode")).print(out());
            out().println();
            var channels = new Table().row("CHANNEL", "STATE");
            status.path("channels")
                    .forEach(channel -> channels.row(Text.of(channel, "name"), Text.of(channel, "state")));
            channels.print(out());
            out().println();
            PhonesCommand.print(status.path("phones"), out());
            printCounts("TODAY", status.path("today"));
            printCounts("QUEUE", status.path("queues"));
        });
        return 0;
    }

    private void printCounts(String heading, JsonNode counts) {
        out().println();
        var table = new Table().row(heading, "MESSAGES");
        counts.forEachEntry((name, count) -> table.row(name, count.asString()));
        table.print(out());
    }
}
