package org.smsrelay.dispatcher.health;

import java.util.List;
import org.smsrelay.common.channels.Dispatchers;
import org.smsrelay.common.message.Tokens;
import org.smsrelay.common.work.Patience;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.Platforms;
import org.springframework.stereotype.Component;

/** Tells the other services that this dispatcher runs, and with which platforms. */
@Component
final class Presence {
    Presence(Dispatchers dispatchers, Platforms platforms) {
        String id = Tokens.newId("dispatcher");
        List<String> names = platforms.inOrder().stream().map(Platform::name).toList();
        Patience.every(Dispatchers.BEAT, "presence", () -> dispatchers.announce(id, names));
    }
}
