package org.smsrelay.common.message;

/** Whether a message is real. It is stamped at acceptance, and only a channel of the same mode may carry it. */
public enum Mode {
    LIVE,
    SANDBOX,
    DRY_RUN
}
