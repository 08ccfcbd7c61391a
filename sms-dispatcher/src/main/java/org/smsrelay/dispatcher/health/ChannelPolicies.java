package org.smsrelay.dispatcher.health;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.lifecycle.Channels;
import org.smsrelay.common.lifecycle.Policy;
import org.smsrelay.common.log.Policies;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.phones.Phones;
import org.smsrelay.common.work.Patience;
import org.smsrelay.dispatcher.platform.Platforms;
import org.springframework.stereotype.Component;

/** Tells the lifecycle which channels there are. */
@Component
public final class ChannelPolicies implements Policies {
    private final RelaySettings settings;
    private final Platforms platforms;
    private final Phones phones;

    ChannelPolicies(RelaySettings settings, Platforms platforms, Phones phones) {
        this.settings = settings;
        this.platforms = platforms;
        this.phones = phones;
    }

    @Override
    public Policy of(@Nullable Message message) {
        List<Channels.PlatformState> states = platforms.inOrder().stream()
                .map(platform -> new Channels.PlatformState(platform.name(), platform.timeout()))
                .toList();
        return settings.policy(new Channels(states, !phones.all().isEmpty()));
    }

    /** Call before a failure is judged: a message must not fail for want of a phone that was paired a moment ago. */
    public void lookForNewPhones() {
        if (phones.all().isEmpty()) {
            Patience.persist(again -> phones.fresh());
        }
    }
}
