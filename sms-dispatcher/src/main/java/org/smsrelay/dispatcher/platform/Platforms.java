package org.smsrelay.dispatcher.platform;

import java.util.List;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** The configured platforms, in the order in which they are tried. */
@Component
public final class Platforms {
    private final List<Platform> ordered;

    Platforms(ObjectProvider<Platform> beans) {
        this.ordered = beans.orderedStream().toList();
    }

    public List<Platform> inOrder() {
        return ordered;
    }

    public Optional<Platform> named(String name) {
        return ordered.stream().filter(platform -> platform.name().equals(name)).findFirst();
    }
}
