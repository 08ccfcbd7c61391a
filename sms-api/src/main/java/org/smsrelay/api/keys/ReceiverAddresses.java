package org.smsrelay.api.keys;

import java.util.stream.Stream;
import org.smsrelay.common.broker.Receiver;
import org.smsrelay.common.json.ErrorCode;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.webhooks.Webhooks;
import org.springframework.stereotype.Component;

/**
 * Keeps a team's admin from having the dispatcher call into the network that it stands in. A name can come to mean another
 * address, so the rule is not about what is private: only an admin with no team brings in a new origin.
 */
@Component
public final class ReceiverAddresses {

    private final Keys keys;
    private final Webhooks webhooks;

    ReceiverAddresses(Keys keys, Webhooks webhooks) {
        this.keys = keys;
        this.webhooks = webhooks;
    }

    /** Refuses unless the caller has no team, or one of its team's keys or webhooks has that origin. */
    public String requireGranted(String field, String url, Caller caller) {
        String team = caller.team();
        String origin = Receiver.originOf(url);
        if (team != null && originsOf(team).noneMatch(origin::equals)) {
            throw ErrorCode.ORIGIN_NOT_GRANTED.at(field, Refusal.quote(origin));
        }
        return url;
    }

    private Stream<String> originsOf(String team) {
        return Stream.concat(
                keys.stored().stream()
                        .filter(key -> team.equals(key.team()))
                        .flatMap(key -> key.callbackOrigins().stream()),
                webhooks.all().stream()
                        .filter(webhook -> team.equals(webhook.team()))
                        .map(webhook -> webhook.receiver().origin()));
    }
}
