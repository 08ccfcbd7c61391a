package org.smsrelay.api.input;

import org.smsrelay.common.json.Refusal;

/** Reads the {@code limit} of a list. */
public final class PageSize {
    private static final int DEFAULT = 50;
    private static final int MAX = 1000;

    private PageSize() {}

    public static int read(String text) {
        if (text.isEmpty()) {
            return DEFAULT;
        }
        if (!text.matches("[1-9][0-9]{0,3}") || Integer.parseInt(text) > MAX) {
            throw Refusal.invalid("limit", "must be a whole number from 1 to " + MAX + ".");
        }
        return Integer.parseInt(text);
    }
}
