package org.smsrelay.common.lifecycle;

/**
 * A worker's leave to call a platform: it holds a share of the platform's rate.
 *
 * @param probe whether it also won the turn to go through an open breaker
 */
public record Clearance(String platform, boolean probe) {}
