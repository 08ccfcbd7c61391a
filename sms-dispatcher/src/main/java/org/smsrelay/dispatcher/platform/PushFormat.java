package org.smsrelay.dispatcher.platform;

import java.util.Map;
import java.util.Optional;
import org.smsrelay.common.lifecycle.Receipt;
import tools.jackson.databind.JsonNode;

/** How a platform pushes receipts: as a JSON array, with one item for each. */
public interface PushFormat {
    /** Empty for an item that is no delivery report. Does no I/O. */
    Optional<PushedReport> read(JsonNode item);

    /** What the codes of failed reports mean. */
    CodeTable codes();

    /** The JSON that tells the platform that its push arrived. */
    Map<String, Object> acknowledgement();

    default Receipt receiptOf(PushedReport report) {
        return report.delivered() ? new Receipt.Delivered(report.code()) : codes().failedReceipt(report.code());
    }
}
