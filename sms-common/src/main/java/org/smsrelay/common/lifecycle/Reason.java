package org.smsrelay.common.lifecycle;

/** Why an attempt or a message ended as it did. The names are public and stored: add, never rename. */
public enum Reason {
    ACCOUNT_REJECTED("The platform refused the account: its key, balance or quota."),
    SIGNATURE_REJECTED("The platform or a carrier refused the signature."),
    TEMPLATE_REJECTED("The platform refused the template."),
    MESSAGE_REJECTED("The platform refused this message, or could not deliver it."),
    NOT_DELIVERING("The platform reports every number as undeliverable, so this report is not believed."),
    PLATFORM_UNAVAILABLE("The platform could not be reached, or asked to try later."),
    THROTTLED("The platform asked to slow down."),
    UNREACHABLE("The number does not exist, is suspended or is switched off."),
    NOT_ALLOWED("The recipient opted out or has had too many messages, or the content is forbidden."),
    OPTED_OUT("The recipient opted out of marketing."),
    BLOCKED("An operator blocked the number for all messages."),
    NO_ANSWER("The request went out, and no clear answer came."),
    INTERRUPTED("The dispatcher stopped during the call."),
    NO_RECEIPT("The platform took the message but gave no receipt within 72 hours."),
    UNCLEAR_RECEIPT("The receipt says neither delivered nor failed."),
    PHONE_FAILED("The phone could not send it, or the carrier reported a failure."),
    PHONE_DECLINED("The phone gave the task back unsent."),
    PHONE_UNCLEAR("The phone cannot tell whether it went out."),
    PHONE_SILENT("A phone took the task and never reported on it."),
    RESTORED("It was restored from a backup, and may have gone out since that was made."),
    TOO_LATE("No channel took it before it expired."),
    RESOLVED("A person decided the outcome.");

    private final String explanation;

    Reason(String explanation) {
        this.explanation = explanation;
    }

    public String explanation() {
        return explanation;
    }
}
