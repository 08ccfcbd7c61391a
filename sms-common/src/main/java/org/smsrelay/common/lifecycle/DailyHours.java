package org.smsrelay.common.lifecycle;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of every day by the wall clock, from its first second of the day up to but not including {@code until}. */
public record DailyHours(int from, int until) {
    private static final Pattern FORM =
            Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d) ?- ?([01]?\\d|2[0-3]|24(?=:00)):([0-5]\\d)");

    /** Reads a setting such as {@code 08:00-21:00}. */
    public static DailyHours of(String text) {
        Matcher match = FORM.matcher(text.strip());
        if (!match.matches() || second(match, 1) >= second(match, 3)) {
            throw new IllegalArgumentException(
                    "Write hours within one day, such as 08:00-21:00, or 00:00-24:00 for all of it.");
        }
        return new DailyHours(second(match, 1), second(match, 3));
    }

    /** When these hours next begin; empty while they last. */
    public Optional<Instant> nextOpening(ZonedDateTime now) {
        int second = now.toLocalTime().toSecondOfDay();
        if (second >= from && second < until) {
            return Optional.empty();
        }
        ZonedDateTime day = second < from ? now : now.plusDays(1);
        return Optional.of(day.with(LocalTime.ofSecondOfDay(from)).toInstant());
    }

    private static int second(Matcher match, int hourGroup) {
        return Integer.parseInt(match.group(hourGroup)) * 3600 + Integer.parseInt(match.group(hourGroup + 1)) * 60;
    }
}
