package org.smsrelay.api.batches.sheet;

import org.smsrelay.common.json.Json;
import org.smsrelay.common.text.Phrase;

/** Why a row is not sent. The names are public and stored: add, never rename. */
public enum Flaw {
    SHIFTED,
    JOINED,
    HIDDEN,
    ABOVE_HEADER,
    FOOTER,
    EMPTY,
    RUINED,
    ERROR,
    BAD_DATE,
    NOT_TEXT,
    BAD_NUMBER,
    BAD_TEXT,
    REPEATED,
    OPTED_OUT,
    ALREADY_SENT,
    ERASED;

    /** @param values the heading of the cell at fault, or the row that this one repeats */
    public Phrase phrase(Object... values) {
        return Phrase.of("row." + Json.name(this), values);
    }
}
