package org.smsrelay.api.batches;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.PageSize;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.common.current.Current;
import org.smsrelay.common.web.Room;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/batches")
final class BatchRoutes {
    private final Batches batches;
    private final Cancelling cancelling;
    private final Current current;

    record Listing(List<BatchView> batches, @Nullable String next) {}

    BatchRoutes(Batches batches, Cancelling cancelling, Current current) {
        this.batches = batches;
        this.cancelling = cancelling;
        this.current = current;
    }

    @GetMapping
    Listing list(
            @AuthenticationPrincipal ApiKey caller,
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(defaultValue = "") String limit) {
        int size = PageSize.read(limit);
        Room.takeForPage(size);
        List<Batch> found = batches.list(caller, cursor, size + 1);
        return new Listing(
                found.stream().limit(size).map(BatchView::of).toList(),
                found.size() > size ? found.get(size - 1).id() : null);
    }

    @GetMapping("/{id}")
    BatchView.Progress get(@AuthenticationPrincipal ApiKey caller, @PathVariable String id) {
        Batch batch = batches.get(id, caller);
        return BatchView.of(batch).with(current.countByStatus(batch.messages()));
    }

    @PostMapping("/{id}/cancel")
    BatchView.Progress cancel(@AuthenticationPrincipal ApiKey caller, @PathVariable String id) {
        cancelling.cancel(batches.get(id, caller));
        return get(caller, id);
    }
}
