package org.smsrelay.api.status;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.inquiry.Inquiries;
import org.smsrelay.common.inquiry.Inquiry;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Has a dispatcher try each platform's credentials, with a free call that sends nothing. */
@RestController
final class CredentialsRoute {
    private final Inquiries inquiries;

    record Verdicts(List<Verdict> platforms) {}

    /** With neither {@code accepted} nor a {@code problem}, the platform has no such call. */
    record Verdict(String name, boolean accepted, @Nullable String problem) {}

    CredentialsRoute(Inquiries inquiries) {
        this.inquiries = inquiries;
    }

    @PostMapping("/v1/platforms/check")
    Verdicts check() {
        return new Verdicts(inquiries.ask(new Inquiry.Credentials(), Boolean.class).stream()
                .map(found -> new Verdict(found.platform(), found.rows().contains(true), found.problem()))
                .toList());
    }
}
