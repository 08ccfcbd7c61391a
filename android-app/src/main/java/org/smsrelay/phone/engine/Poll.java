package org.smsrelay.phone.engine;

/**
 * A request for work. With no room at all it is a heartbeat.
 *
 * @param otpCapacity room beyond {@code capacity}, for codes only
 * @param budgetLeft parts that may still go out this hour
 */
public record Poll(
        String installationId,
        int capacity,
        int otpCapacity,
        int waitSeconds,
        String mode,
        int budgetLeft,
        Device.Status device) {}
