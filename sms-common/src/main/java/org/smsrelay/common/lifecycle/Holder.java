package org.smsrelay.common.lifecycle;

/** One installation of the app on one paired phone. Only its journal knows whether a leased task went out. */
public record Holder(String phoneId, String installationId) {}
