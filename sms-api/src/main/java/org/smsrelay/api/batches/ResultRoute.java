package org.smsrelay.api.batches;

import com.mongodb.client.model.Filters;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.smsrelay.api.accept.Rows;
import org.smsrelay.api.batches.sheet.Entry;
import org.smsrelay.api.input.Sheet;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.current.Current;
import org.smsrelay.common.current.Row;
import org.smsrelay.common.lifecycle.History;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.web.Room;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What became of each row of a batch, as CSV in the order of its file, streamed. */
@RestController
final class ResultRoute {
    private final Batches batches;
    private final Pages pages;
    private final Rows rows;
    private final Current current;
    private final RelaySettings settings;

    ResultRoute(Batches batches, Pages pages, Rows rows, Current current, RelaySettings settings) {
        this.batches = batches;
        this.pages = pages;
        this.rows = rows;
        this.current = current;
        this.settings = settings;
    }

    @GetMapping("/v1/batches/{id}/result")
    void result(@AuthenticationPrincipal ApiKey caller, @PathVariable String id, HttpServletResponse response)
            throws IOException {
        Batch batch = batches.get(id, caller);
        Room.takeForPage(Pages.ROWS);
        var sheet = new Sheet(response, batch.id(), settings.timeZone());
        sheet.row("row", "to", "status", "reason", "channel", "text", "segments", "id", "updatedAt");
        for (int page = 0; page < batch.pages(); page++) {
            write(batch, pages.read(batch, page), sheet);
        }
    }

    private void write(Batch batch, List<Line> lines, Sheet sheet) {
        var messages = new HashMap<Integer, Message>();
        lines.forEach(line -> line.message(rows, batch.order())
                .ifPresent(message -> messages.put(line.entry().row(), message)));
        Map<String, Row> listed = current
                .find(
                        Filters.in(
                                "_id",
                                messages.values().stream().map(Message::id).toList()),
                        null,
                        Pages.ROWS)
                .stream()
                .collect(Collectors.toMap(Row::id, row -> row));
        for (Line line : lines) {
            Entry entry = line.entry();
            Message message = messages.get(entry.row());
            if (message == null) {
                sheet.row(
                        entry.row(),
                        entry.to(),
                        line.repeated() ? "repeated" : "rejected",
                        entry.problem(),
                        null,
                        null,
                        null,
                        null,
                        null);
                continue;
            }
            Optional<Row> row = Optional.ofNullable(listed.get(message.id()));
            sheet.row(
                    entry.row(),
                    message.to(),
                    row.map(Row::status)
                            .orElseGet(() -> History.empty(message.id()).status()),
                    row.map(Row::reason).orElse(null),
                    row.map(Row::channel).orElse(null),
                    message.content().body().text(),
                    message.content().segments(),
                    message.id(),
                    row.map(Row::updatedAt).orElse(null));
        }
    }
}
