package org.smsrelay.common.channels;

import java.util.List;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.stereotype.Component;

/** The two switches, and one for each platform. They are stored, and every service sees a change within about a second. */
@Component
public final class Switches {
    private static final String PLATFORM = "platform";
    private static final String FALLBACK = "fallback";
    private static final String OF_PLATFORM = "platform:";

    private final CachedCollection<Switch> cache;

    /** One document for each, so that two operators who flip one each do not undo each other. */
    @Document("switches")
    public record Switch(@Id String name, boolean on) {}

    /**
     * @param platform off: no platform is called, and a phone gets whatever it may carry
     * @param fallback off: what fails on the platforms does not go to a phone
     *
     */
    public record Position(boolean platform, boolean fallback) {}

    Switches(Caches caches) {
        this.cache = caches.of(Switch.class);
    }

    public Position position() {
        List<Switch> stored = cache.all();
        return new Position(
                !stored.contains(new Switch(PLATFORM, false)), !stored.contains(new Switch(FALLBACK, false)));
    }

    /** Whether the platform's own switch keeps it from being called. */
    public boolean isOff(String platform) {
        List<Switch> stored = cache.all();
        return !stored.isEmpty() && stored.contains(new Switch(OF_PLATFORM + platform, false));
    }

    public void setPlatform(String name, boolean on) {
        cache.put(new Switch(OF_PLATFORM + name, on));
    }

    public void setPlatform(boolean on) {
        cache.put(new Switch(PLATFORM, on));
    }

    public void setFallback(boolean on) {
        cache.put(new Switch(FALLBACK, on));
    }
}
