package org.smsrelay.dispatcher.platform.tencent;

import com.tencentcloudapi.sms.v20210111.models.PullSmsSendStatusByPhoneNumberRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.lifecycle.Receipt;
import org.smsrelay.common.work.Patience;
import org.smsrelay.dispatcher.platform.CodeTable;
import org.smsrelay.dispatcher.platform.Lookup;
import org.smsrelay.dispatcher.platform.Reply;
import tools.jackson.databind.JsonNode;

/** Finds an attempt by {@code PullSmsSendStatusByPhoneNumber}, which lists the reports that one number has had. */
final class TencentReceipts {
    private static final Logger LOG = LoggerFactory.getLogger(TencentReceipts.class);

    /** Tencent refuses calls from a clock that is further out than this. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    /** Short, because all platforms share the polling threads. A query that gets no turn is made again later. */
    private static final Duration QUERY_PATIENCE = Duration.ofSeconds(1);

    /** Longer, so that queries cannot crowd a probe out. */
    private static final Duration PROBE_PATIENCE = Duration.ofSeconds(3);

    private static final long MAX_ROWS = 100;

    private final TencentClient client;
    private final String appId;
    private final CodeTable codes;
    private final QueryPace pace;
    private final Clock clock;

    TencentReceipts(TencentClient client, String appId, CodeTable codes, QueryPace pace, Clock clock) {
        this.client = client;
        this.appId = appId;
        this.codes = codes;
        this.pace = pace;
        this.clock = clock;
    }

    Optional<Receipt> find(Lookup lookup) {
        return pull(lookup, QUERY_PATIENCE).flatMap(reply -> {
            if (!(reply instanceof Reply.Answered answer && answer.isOk())) {
                LOG.warn("Tencent could not be asked about {}: {}", lookup.outId(), reply.code());
                return Optional.empty();
            }
            return answer.body()
                    .path("PullSmsSendStatusSet")
                    .valueStream()
                    .filter(row -> isAbout(lookup, row))
                    .findFirst()
                    .map(this::receiptOf);
        });
    }

    /** Lists one number's reports, for the sake of the answer alone. */
    Optional<Reply> probe() {
        return pull(Lookup.probe(clock.instant()), PROBE_PATIENCE);
    }

    private Optional<Reply> pull(Lookup lookup, Duration patience) {
        return pace.reserve(patience).map(wait -> {
            Patience.sleep(wait);
            var request = new PullSmsSendStatusByPhoneNumberRequest();
            request.setSmsSdkAppId(appId);
            request.setPhoneNumber(lookup.to());
            request.setBeginTime(lookup.sentAt().minus(CLOCK_SKEW).getEpochSecond());
            request.setEndTime(clock.instant().getEpochSecond());
            request.setOffset(0L);
            request.setLimit(MAX_ROWS);
            return client.ask("PullSmsSendStatusByPhoneNumber", request);
        });
    }

    /** A report of the right number and time may still be another message's, so only an id counts. */
    private static boolean isAbout(Lookup lookup, JsonNode row) {
        return row.path("SerialNo").stringValue("").equals(lookup.receiptId())
                || row.path("SessionContext").stringValue("").equals(lookup.outId());
    }

    private Receipt receiptOf(JsonNode row) {
        var code = CodeTable.safe(row.path("Description").stringValue(""));
        return switch (row.path("ReportStatus").stringValue("")) {
            case "SUCCESS" -> new Receipt.Delivered(code);
            case "FAIL" -> codes.failedReceipt(code);
            default -> new Receipt.Unclear(code);
        };
    }
}
