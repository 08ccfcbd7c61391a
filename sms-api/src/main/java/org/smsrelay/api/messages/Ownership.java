package org.smsrelay.api.messages;

import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.months.ClosedMonths;
import org.springframework.stereotype.Component;

/** Decides from an id alone whether a caller may see its message. */
@Component
final class Ownership {
    private final MessageIds ids;
    private final ClosedMonths closed;

    Ownership(MessageIds ids, ClosedMonths closed) {
        this.closed = closed;
        this.ids = ids;
    }

    /** Another sender's message looks the same as none. */
    String check(String id, ApiKey caller) {
        if (!(caller.seesAll() ? ids.isOurs(id) : ids.belongsTo(id, caller.name()))) {
            throw Refusal.notFound("message with the id", id);
        }
        closed.requireOpen(id);
        return id;
    }
}
