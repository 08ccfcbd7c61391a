package org.smsrelay.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.broker.Topology;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.lifecycle.Reason;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.lifecycle.WaitingFor;
import org.smsrelay.tools.stack.Launcher;

class DocsTest {
    @Test
    void everyStatusReasonAndWaitIsExplained() throws IOException {
        var page = Files.readString(Launcher.project().resolve("docs/statuses.md"));

        assertThat(Status.values()).allSatisfy(status -> assertThat(page).contains("| `" + Json.name(status) + "` |"));
        assertThat(Reason.values())
                .allSatisfy(
                        reason -> assertThat(page).contains("| `" + Json.name(reason) + "` | " + reason.explanation()));
        assertThat(WaitingFor.values())
                .allSatisfy(wait -> assertThat(page).contains("| `" + Json.name(wait) + "` | " + wait.explanation()));
    }

    @Test
    void everyQueueAndExchangeIsExplained() throws IOException {
        var page = Files.readString(Launcher.project().resolve("docs/rabbitmq.md"));
        assertThat(Topology.workQueues()).allSatisfy(queue -> assertThat(page).contains("| `" + queue + "` |"));
        assertThat(page)
                .contains(
                        "| `%s` … `%s` |"
                                .formatted(
                                        Topology.rungs().getFirst(),
                                        Topology.rungs().getLast()),
                        "| `" + Topology.PUBLIC_EXCHANGE + "` |",
                        "| `" + Topology.EVENTS_EXCHANGE + "` |");
    }
}
