package org.smsrelay.phone.engine;

import org.jspecify.annotations.Nullable;

/**
 * The parts that may still go out, the share of codes included.
 *
 * @param dayLeft absent with no daily cap
 */
public record Budget(int hourLeft, @Nullable Integer dayLeft) {}
