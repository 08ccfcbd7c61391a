package org.smsrelay.tools.doctor;

import java.util.List;

/** Aliyun codes that applications send with, and that no template here answers to. */
final class TemplatesCheck implements Check {
    @Override
    public String subject() {
        return "Templates";
    }

    @Override
    public List<Finding> run(Site site) {
        var codes = site.api()
                .get("/v1/templates")
                .path("unregistered")
                .valueStream()
                .map(use -> use.path("code").asString())
                .toList();
        return List.of(
                codes.isEmpty()
                        ? Finding.ok(subject(), "No unregistered TemplateCode is in use.")
                        : Finding.warning(
                                subject(),
                                "These pass through to Aliyun and have no text for a phone: " + String.join(", ", codes)
                                        + ".",
                                "Run ./sms templates import. A code that it does not bring is not approved, or is mistyped in the application."));
    }
}
