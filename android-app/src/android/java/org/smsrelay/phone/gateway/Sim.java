package org.smsrelay.phone.gateway;

/** @param slot counted from 0 */
public record Sim(int subscriptionId, int slot, String carrier) {}
