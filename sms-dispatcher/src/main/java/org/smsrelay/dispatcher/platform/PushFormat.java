package org.smsrelay.dispatcher.platform;

import java.util.Map;
import java.util.Optional;
import org.smsrelay.common.lifecycle.Receipt;
import tools.jackson.databind.JsonNode;

/** How a platform pushes receipts: as a JSON array, with one item for each. */
public interface PushFormat {
    /** Empty for an item that is no delivery report. Does no I/O. */
    Optional<PushedReport> read(JsonNode item);

    /** Empty for an item that is no reply from a recipient. A reply may also come alone, outside an array. */
    default Optional<PushedReply> readReply(JsonNode item) {
        return Optional.empty();
    }

    /** What the codes of failed reports mean. */
    CodeTable codes();

    /** The JSON that tells the platform that its push arrived. */
    Map<String, Object> acknowledgement();

    default Receipt receiptOf(PushedReport report) {
        return report.delivered() ? new Receipt.Delivered(report.code()) : codes().failedReceipt(report.code());
    }
}
