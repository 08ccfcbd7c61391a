package org.smsrelay.dispatcher.platform;

import static java.util.Objects.requireNonNull;

/** A platform refused a question, or could not be asked. */
public final class NotAnswered extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The code is shown and logged, so it must hold no number, text or secret. */
    public NotAnswered(String code) {
        super(code, null, false, false);
    }

    public String code() {
        return requireNonNull(getMessage());
    }
}
