package org.smsrelay.phone.engine;

import java.io.IOException;

/** The bridge was reached, and said no. */
public final class BridgeRefusal extends IOException {
    private static final long serialVersionUID = 1;

    private final int status;

    public BridgeRefusal(int status, String route) {
        super("The bridge answered " + status + " to " + route);
        this.status = status;
    }

    /** The HTTP status; 401 means that the token has been revoked. */
    public int status() {
        return status;
    }
}
