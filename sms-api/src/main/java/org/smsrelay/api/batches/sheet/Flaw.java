package org.smsrelay.api.batches.sheet;

/** Why a row is not sent. The API gives it as a code, which the console says in the reader's language. */
public enum Flaw {
    SHIFTED,
    JOINED,
    HIDDEN,
    EMPTY,
    RUINED,
    ERROR,
    NOT_TEXT,
    BAD_NUMBER,
    BAD_TEXT,
    REPEATED
}
