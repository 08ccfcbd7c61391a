package org.smsrelay.api.batches;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.Repeats;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.common.web.Bodies;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class UploadRoute {
    private final Previews previews;
    private final BatchAcceptance intake;

    record Accepted(String id, @JsonUnwrapped RowCounts tally) {}

    UploadRoute(Previews previews, BatchAcceptance intake) {
        this.previews = previews;
        this.intake = intake;
    }

    @PostMapping("/v1/batches")
    ResponseEntity<?> upload(
            @AuthenticationPrincipal ApiKey key,
            @RequestHeader(name = "Idempotency-Key", required = false) @Nullable String idempotencyKey,
            HttpServletRequest request) {
        Upload upload = Upload.read(request);
        Bodies.remember(request, upload.fields());
        if (upload.preview()) {
            return ResponseEntity.ok(previews.of(upload, key));
        }
        BatchAcceptance.Result result = intake.accept(upload, key, idempotencyKey);
        return Repeats.accepted(new Accepted(result.batch().id(), result.batch().tally()), result.repeat());
    }
}
