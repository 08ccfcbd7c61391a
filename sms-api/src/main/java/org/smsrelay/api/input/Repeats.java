package org.smsrelay.api.input;

import org.smsrelay.common.json.Json;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** How a caller learns that its {@code Idempotency-Key} had been used before. */
public final class Repeats {
    private Repeats() {}

    /** As bytes, whose length is known, so that the answer takes one write. */
    public static ResponseEntity<byte[]> accepted(Object body, boolean repeat) {
        var answer = ResponseEntity.accepted().contentType(MediaType.APPLICATION_JSON);
        return (repeat ? answer.header("Idempotent-Replayed", "true") : answer).body(Json.bytes(body));
    }
}
