package org.smsrelay.dispatcher.platform.aliyun;

import com.aliyuncs.dysmsapi.model.v20170525.QuerySmsTemplateListRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.smsrelay.common.inquiry.ApprovedTemplate;
import org.smsrelay.common.message.Kind;
import org.smsrelay.dispatcher.platform.NotAnswered;
import tools.jackson.databind.JsonNode;

/** Reads the account's templates by {@code QuerySmsTemplateList}. */
final class AliyunTemplates {
    private static final int PAGE_SIZE = 50;
    private static final int MAX_PAGES = 100;

    /** By {@code OuterTemplateType}; {@code TemplateType} numbers the same kinds differently. */
    private static final Map<Integer, Kind> KINDS = Map.of(0, Kind.OTP, 1, Kind.NOTICE, 2, Kind.MARKETING);

    private AliyunTemplates() {}

    static List<ApprovedTemplate> approved(AliyunClient client) {
        var approved = new ArrayList<ApprovedTemplate>();
        for (int page = 1; page <= MAX_PAGES; page++) {
            var request = new QuerySmsTemplateListRequest();
            request.setPageIndex(page);
            request.setPageSize(PAGE_SIZE);
            JsonNode rows = client.call(request).bodyIfOk().path("SmsTemplateList");
            rows.valueStream()
                    .filter(row -> row.path("AuditStatus").stringValue("").equals("AUDIT_STATE_PASS"))
                    .map(AliyunTemplates::read)
                    .forEach(approved::add);
            if (rows.size() < PAGE_SIZE) {
                return approved;
            }
        }
        throw new NotAnswered("TOO_MANY_TEMPLATES");
    }

    private static ApprovedTemplate read(JsonNode row) {
        String signature = row.path("SignatureName").stringValue("");
        return new ApprovedTemplate(
                row.path("TemplateCode").stringValue(""),
                row.path("TemplateContent").stringValue(""),
                row.hasNonNull("OuterTemplateType")
                        ? KINDS.get(row.path("OuterTemplateType").asInt(-1))
                        : null,
                signature.isBlank() ? null : signature);
    }
}
