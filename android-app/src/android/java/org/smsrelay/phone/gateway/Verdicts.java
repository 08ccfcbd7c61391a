package org.smsrelay.phone.gateway;

import android.app.Activity;
import android.telephony.SmsMessage;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.engine.Outcome;
import org.smsrelay.phone.engine.Result;

/** Reads the radio's codes, and makes one result of those of all the parts. */
final class Verdicts {
    /** The results of SmsManager that mean "not sent". After any other error the message may have gone out. */
    private static final Map<Integer, String> REFUSALS = Map.ofEntries(
            // These two also stand in for a modem's error when service is lost in mid-send, which is rare.
            Map.entry(2, "radio_off"),
            Map.entry(4, "no_service"),
            Map.entry(3, "null_pdu"),
            Map.entry(5, "limit_exceeded"),
            Map.entry(6, "fixed_dialing_only"),
            Map.entry(7, "short_code_not_allowed"),
            Map.entry(8, "short_code_not_allowed"),
            Map.entry(10, "network_reject"),
            Map.entry(11, "invalid_arguments"),
            Map.entry(14, "invalid_format"),
            Map.entry(18, "encoding_error"),
            Map.entry(19, "invalid_smsc"),
            Map.entry(29, "emergency_call"),
            Map.entry(32, "no_default_sim"),
            Map.entry(33, "user_not_allowed"),
            Map.entry(102, "network_reject"),
            Map.entry(104, "invalid_arguments"),
            Map.entry(107, "invalid_format"),
            Map.entry(109, "encoding_error"),
            Map.entry(110, "invalid_smsc"),
            Map.entry(120, "sim_absent"));

    /** TP-Status of 3GPP TS 23.040: received by the recipient. */
    private static final int RECEIVED = 0;

    /** From here on the network has given up. Between the two it is still trying, or cannot tell. */
    private static final int GIVEN_UP = 0x40;

    /** In 3GPP2 C.S0015, as Android shifts it: no error, and delivered. */
    private static final int CDMA_DELIVERED = 2 << 16;

    private static final int CDMA_PERMANENT_ERROR = 3;

    private Verdicts() {}

    /** A delivery report's final TP-Status. Absent if the report is missing, unreadable or not the last word. */
    static @Nullable Integer finalStatus(byte @Nullable [] pdu, @Nullable String format) {
        boolean cdma = "3gpp2".equals(format);
        var report = pdu == null ? null : SmsMessage.createFromPdu(pdu, cdma ? "3gpp2" : "3gpp");
        if (report == null || !report.isStatusReportMessage()) {
            return null;
        }
        int status = report.getStatus();
        if (!cdma) {
            return status == RECEIVED || status >= GIVEN_UP ? status : null;
        }
        if (status == CDMA_DELIVERED) {
            return RECEIVED;
        }
        return status >> 24 == CDMA_PERMANENT_ERROR ? GIVEN_UP : null;
    }

    /** The result that the codes so far, of this part's task and stage, amount to; absent while it is open. */
    static @Nullable Result of(Part part, List<Integer> codes) {
        boolean complete = codes.size() == part.count();
        if (part.stage() == Part.Stage.SEND) {
            return complete ? ofSending(part.taskId(), codes) : null;
        }
        for (int status : codes) {
            if (status != RECEIVED) {
                return new Result(part.taskId(), Outcome.FAILED, "undelivered_" + status);
            }
        }
        return complete ? new Result(part.taskId(), Outcome.DELIVERED, null) : null;
    }

    private static Result ofSending(String id, List<Integer> codes) {
        if (codes.stream().allMatch(code -> code == Activity.RESULT_OK)) {
            return new Result(id, Outcome.SENT, null);
        }
        if (codes.stream().allMatch(REFUSALS::containsKey)) {
            return new Result(id, Outcome.FAILED, REFUSALS.get(codes.get(0)));
        }
        boolean alike = codes.stream().distinct().count() == 1;
        return new Result(id, Outcome.UNKNOWN, alike ? "radio_error_" + codes.get(0) : "mixed_parts");
    }
}
