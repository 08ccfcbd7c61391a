package org.smsrelay.common.lifecycle;

/** A phone's report on a task. */
public enum PhoneOutcome {
    SENT,
    DELIVERED,
    /** The radio refused it, or a delivery report says that it failed. */
    FAILED,
    UNKNOWN,
    /** It never reached the radio, and this phone never will send it under this task id. */
    NOT_SENT
}
