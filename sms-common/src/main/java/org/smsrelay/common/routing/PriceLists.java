package org.smsrelay.common.routing;

import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.springframework.stereotype.Component;

/** The collection {@code prices}. */
@Component
public final class PriceLists {
    private final CachedCollection<PriceList> cache;

    PriceLists(Caches caches) {
        this.cache = caches.of(PriceList.class);
    }

    public PriceList of(String platform) {
        return cache.all().stream()
                .filter(list -> list.platform().equals(platform))
                .findFirst()
                .orElseGet(() -> PriceList.none(platform));
    }

    /** As stored now, and not a second ago. */
    public PriceList fresh(String platform) {
        cache.fresh();
        return of(platform);
    }

    public void put(PriceList list) {
        cache.put(list);
    }
}
