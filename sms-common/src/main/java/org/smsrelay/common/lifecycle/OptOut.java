package org.smsrelay.common.lifecycle;

import java.util.Optional;
import org.smsrelay.common.message.Kind;

/** What a recipient does not want. The names are public and stored: add, never rename. */
public enum OptOut {
    MARKETING,
    ALL;

    /** Why a message of this kind must not go to the recipient; empty if it may. */
    public Optional<Reason> bars(Kind kind) {
        return switch (this) {
            case ALL -> Optional.of(Reason.BLOCKED);
            case MARKETING -> kind == Kind.MARKETING ? Optional.of(Reason.OPTED_OUT) : Optional.empty();
        };
    }
}
