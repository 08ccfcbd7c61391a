package org.smsrelay.api.status;

import java.util.List;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.channels.ReceiptPaths;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** For admins alone: whoever knows a receipt path can forge receipts. */
@RestController
final class PlatformsRoute {
    private final Dispatchers dispatchers;
    private final ReceiptPaths paths;

    record Listing(List<PlatformView> platforms) {}

    record PlatformView(String name, String receiptPath) {}

    PlatformsRoute(Dispatchers dispatchers, ReceiptPaths paths) {
        this.dispatchers = dispatchers;
        this.paths = paths;
    }

    @GetMapping("/v1/platforms")
    Listing list() {
        return new Listing(dispatchers.platforms().stream()
                .map(name -> new PlatformView(name, paths.of(name)))
                .toList());
    }
}
