package org.smsrelay.common.message;

/** Which send queue a message waits in, most urgent first. */
public enum Priority {
    HIGH,
    NORMAL,
    LOW
}
