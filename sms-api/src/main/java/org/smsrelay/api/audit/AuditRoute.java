package org.smsrelay.api.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.PageSize;
import org.smsrelay.common.web.Room;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class AuditRoute {
    private final Audit audit;

    record Page(List<Audit.Entry> entries, @Nullable String next) {}

    AuditRoute(Audit audit) {
        this.audit = audit;
    }

    @GetMapping("/v1/audit")
    Page list(
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(name = "limit", defaultValue = "") String wanted) {
        int limit = PageSize.read(wanted);
        Room.takeForPage(limit);
        List<Audit.Entry> entries = audit.newest(cursor, limit + 1);
        return entries.size() > limit
                ? new Page(entries.subList(0, limit), entries.get(limit - 1).id())
                : new Page(entries, null);
    }
}
