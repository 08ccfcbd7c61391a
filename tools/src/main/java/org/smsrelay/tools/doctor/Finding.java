package org.smsrelay.tools.doctor;

import java.util.Locale;

/** One line of the report. {@code remedy} is empty when there is nothing to do. */
public record Finding(Level level, String subject, String state, String remedy) {
    public enum Level {
        OK,
        SKIPPED,
        WARNING,
        FAULT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Finding ok(String subject, String state) {
        return new Finding(Level.OK, subject, state, "");
    }

    static Finding unset(String subject, String variable) {
        return new Finding(Level.SKIPPED, subject, "Not checked, since " + variable + " is not set.", "");
    }

    static Finding warning(String subject, String state, String remedy) {
        return new Finding(Level.WARNING, subject, state, remedy);
    }

    static Finding fault(String subject, String state, String remedy) {
        return new Finding(Level.FAULT, subject, state, remedy);
    }
}
