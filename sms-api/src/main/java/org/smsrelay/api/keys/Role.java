package org.smsrelay.api.keys;

/** What a key may do. */
public enum Role {
    /** Sends, and sees its own messages. */
    SENDER,
    /** Sees everything and steers messages, but neither sends nor changes the set-up. */
    OPERATOR,
    ADMIN
}
