package org.smsrelay.phone.gateway;

/** What became of the latest test SMS. */
public enum TestState {
    NONE,
    SENDING,
    SENT,
    FAILED,
    UNKNOWN,
    NO_BUDGET
}
