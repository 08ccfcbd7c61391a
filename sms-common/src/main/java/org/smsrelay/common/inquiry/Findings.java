package org.smsrelay.common.inquiry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One platform's answer to an {@link Inquiry}.
 *
 * @param problem why it could not be asked, as a code that is safe to show
 */
public record Findings<T>(
        String platform, List<T> rows, @Nullable String problem) {}
