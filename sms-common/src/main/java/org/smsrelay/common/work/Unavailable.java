package org.smsrelay.common.work;

import org.jspecify.annotations.Nullable;

/** MongoDB or the broker did not answer. A write that ends this way may still have happened. */
public final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The message is shown to callers and logged, so it names only what is away. */
    public Unavailable(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
