package org.smsrelay.common.lifecycle;

/** Why a message may not be resent. */
public enum NoResend {
    NOT_FAILED("Only a message that failed or expired can be resent."),
    UNKNOWN("It may have arrived. Find out, and resolve it as failed first."),
    RESEND_RUNNING("A resend of it is under way."),
    RESEND_SUCCEEDED("A resend of it has already succeeded."),
    CODE_TOO_OLD("The code is no longer valid, or is over 30 minutes old."),
    TOO_OLD("It ended more than 7 days ago."),
    NOT_FOR_PHONE("A phone may not carry marketing, or a template with \"fallback\": false."),
    NOT_ALLOWED("The recipient opted out or has had too many messages, and a phone may not get round that."),
    NOT_FOR_CHANNEL("Its template has no part for that channel."),
    NO_TEXT("The platform does not keep the text.");

    private final String explanation;

    NoResend(String explanation) {
        this.explanation = explanation;
    }

    public String explanation() {
        return explanation;
    }
}
