package org.smsrelay.common.inquiry;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.lifecycle.Reason;
import org.smsrelay.common.lifecycle.Receipt;
import org.smsrelay.common.lifecycle.Status;

/**
 * A message as a platform lists it.
 *
 * @param outId the sender's own name for it, if the platform gives that back
 * @param receiptId the platform's name for it, if it lists one
 * @param text with its signature and any code in clear, if the platform keeps it
 * @param status submitted, delivered, failed or unknown
 */
public record PlatformRecord(
        Instant sentAt,
        @Nullable String outId,
        @Nullable String receiptId,
        @Nullable String text,
        Status status,
        @Nullable Reason reason,
        @Nullable String code) {
    public static PlatformRecord of(
            Instant sentAt,
            @Nullable String outId,
            @Nullable String receiptId,
            @Nullable String text,
            Receipt receipt) {
        return switch (receipt) {
            case Receipt.Pending pending ->
                new PlatformRecord(sentAt, outId, receiptId, text, Status.SUBMITTED, null, null);
            case Receipt.Delivered(String code) ->
                new PlatformRecord(sentAt, outId, receiptId, text, Status.DELIVERED, null, code);
            case Receipt.Failed(var failure) ->
                new PlatformRecord(sentAt, outId, receiptId, text, Status.FAILED, failure.reason(), failure.code());
            case Receipt.Unclear(String code) ->
                new PlatformRecord(sentAt, outId, receiptId, text, Status.UNKNOWN, Reason.UNCLEAR_RECEIPT, code);
        };
    }

    @Override
    public String toString() {
        return "PlatformRecord[" + sentAt + "]";
    }
}
