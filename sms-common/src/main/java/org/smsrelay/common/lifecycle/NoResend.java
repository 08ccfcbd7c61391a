package org.smsrelay.common.lifecycle;

/** Why a message may not be resent. */
public enum NoResend {
    NOT_FAILED("Only a message that failed or expired can be resent."),
    UNKNOWN("It may have arrived. Find out, and resolve it as failed first."),
    RESEND_RUNNING("A resend of it is under way."),
    RESEND_SUCCEEDED("A resend of it has already succeeded."),
    CODE_TOO_OLD("The code is no longer valid, or is over 30 minutes old."),
    TOO_OLD("It ended more than 7 days ago.");

    private final String explanation;

    NoResend(String explanation) {
        this.explanation = explanation;
    }

    public String explanation() {
        return explanation;
    }
}
