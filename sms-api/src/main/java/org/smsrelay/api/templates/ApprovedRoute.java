package org.smsrelay.api.templates;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.inquiry.ApprovedTemplate;
import org.smsrelay.common.inquiry.Inquiries;
import org.smsrelay.common.inquiry.Inquiry;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Has a dispatcher list the templates that each platform has approved. It stores nothing. */
@RestController
final class ApprovedRoute {
    private final Inquiries inquiries;

    record Listing(
            String name,
            List<ApprovedTemplate> templates,
            @Nullable String problem) {}

    ApprovedRoute(Inquiries inquiries) {
        this.inquiries = inquiries;
    }

    @GetMapping("/v1/platforms/templates")
    Map<String, List<Listing>> list() {
        return Map.of(
                "platforms",
                inquiries.ask(new Inquiry.ApprovedTemplates(), ApprovedTemplate.class).stream()
                        .map(found -> new Listing(found.platform(), found.rows(), found.problem()))
                        .toList());
    }
}
