package org.smsrelay.phone.engine;

/**
 * Milliseconds from an arbitrary origin. It never jumps when someone sets the time, and it must go on while the device
 * sleeps: on Android that is {@code SystemClock.elapsedRealtime}, not {@code System.nanoTime}.
 */
public interface MonotonicClock {
    long millis();
}
