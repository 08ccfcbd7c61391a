package org.smsrelay.common.lifecycle;

/** What a platform knows about an attempt that reached it. */
public sealed interface Receipt {
    /** It has the message, and no report from the carrier yet. */
    record Pending() implements Receipt {}

    record Delivered(String code) implements Receipt {}

    record Failed(Outcome.Failure failure) implements Receipt {}

    /** The carrier's report says neither yes nor no. */
    record Unclear(String code) implements Receipt {}
}
