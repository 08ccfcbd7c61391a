package org.smsrelay.phone.gateway;

import org.smsrelay.phone.R;

/** Why the phone takes no task. Only {@link #FAILURES} needs {@link Gateway#resume}: the others end with their cause. */
public enum Pause {
    FAILURES(R.string.gateway_pause_failures),
    NO_PERMISSION(R.string.gateway_pause_no_permission),
    NO_SIM(R.string.gateway_pause_no_sim);

    private final int explanation;

    Pause(int explanation) {
        this.explanation = explanation;
    }

    /** A string resource that says what happened and what to do. */
    public int explanation() {
        return explanation;
    }
}
