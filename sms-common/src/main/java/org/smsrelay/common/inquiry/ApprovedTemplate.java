package org.smsrelay.common.inquiry;

import org.jspecify.annotations.Nullable;
import org.smsrelay.common.message.Kind;

/**
 * A template as a platform lists it.
 *
 * @param text with {@code ${name}} for each parameter
 * @param kind absent if the platform's type is none of ours
 * @param signature absent if the platform does not say
 */
public record ApprovedTemplate(
        String code,
        String text,
        @Nullable Kind kind,
        @Nullable String signature) {}
