package org.smsrelay.dispatcher.platform.tencent;

import java.util.List;
import java.util.Map;
import org.smsrelay.dispatcher.platform.CodeTable;
import org.smsrelay.dispatcher.platform.Meaning;

/** Tencent's error codes, for a whole call and for one number alike. Its receipts carry the carriers' codes. */
final class TencentCodes {
    private TencentCodes() {}

    /** The built-in table, with {@code configured} on top of it. */
    static CodeTable table(Map<Meaning, List<String>> configured) {
        var table = CodeTable.ofCarriers();
        table.list(Meaning.THROTTLED, "RequestLimitExceeded*"); // too many calls a second
        table.list(
                Meaning.ACCOUNT_REJECTED,
                "AuthFailure*", // the key is wrong, or this machine's clock is over 5 minutes out
                "UnauthorizedOperation*", // the key, the application or this address may not send
                "FailedOperation.InsufficientBalanceInSmsPackage", // the package is used up
                "LimitExceeded.App*", // one of the application's caps
                "LimitExceeded.DailyLimit", // the account's daily cap
                "InvalidParameterValue.SdkAppIdNotExist", // no such application
                "InternalError.RequestTimeException", // this machine's clock is out
                "UnsupportedRegion", // no SMS service in this region
                "InvalidAction", // the endpoint is not the SMS API
                "NoSuchVersion"); // likewise
        table.list(Meaning.SIGNATURE_REJECTED, "FailedOperation.SignatureIncorrectOrUnapproved");
        table.list(
                Meaning.TEMPLATE_REJECTED,
                "FailedOperation.TemplateIncorrectOrUnapproved",
                "FailedOperation.TemplateUnapprovedOrNotExist");
        table.list(
                Meaning.MESSAGE_REJECTED,
                "InvalidParameter*", // a value is malformed or too long, or holds a URL
                "MissingParameter*", // the call lacks a parameter
                "UnsupportedOperation*", // such as a mainland template for a number abroad
                "FailedOperation.TemplateParamSetNotMatchApprovedTemplate", // too few values, or too many
                "LimitExceeded.PhoneNumberCountLimit"); // too many numbers in one call
        table.list(Meaning.UNREACHABLE, "InvalidParameterValue.IncorrectPhoneNumber");
        table.list(
                Meaning.NOT_ALLOWED,
                "FailedOperation.PhoneNumberInBlacklist", // the recipient opted out
                "LimitExceeded.PhoneNumber*", // the flood limits for one number
                "LimitExceeded.DeliveryFrequencyLimit", // likewise
                "FailedOperation.MarketingSendTimeConstraint", // marketing at night, which no retry outlasts
                "FailedOperation.ContainSensitiveWord"); // forbidden content
        table.list(Meaning.UNKNOWN, "InternalError*", "ServiceUnavailable"); // a fault inside Tencent
        return table.with(configured);
    }
}
