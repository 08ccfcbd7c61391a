package org.smsrelay.api.input;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.smsrelay.common.json.Refusal;
import org.springframework.boot.convert.DurationStyle;

/** Reads times and durations. What could mean two things, such as a bare number, is refused. */
public final class Times {
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuuu-M-d", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DATE)
            .appendPattern("['T'][' ']H:mm[:ss]")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("[XXX][XX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final int LAST_YEAR = 2999;

    private Times() {}

    /** A time with no offset is in {@code zone}. It is rounded up to a millisecond, so that nothing is early. */
    public static Instant time(String field, String text, ZoneId zone) {
        try {
            TemporalAccessor parsed =
                    TIME.parseBest(text.strip().replace('/', '-'), OffsetDateTime::from, LocalDateTime::from);
            ZonedDateTime time = parsed instanceof OffsetDateTime offset
                    ? offset.toZonedDateTime()
                    : LocalDateTime.from(parsed).atZone(zone);
            if (time.getYear() >= 0 && time.getYear() <= LAST_YEAR) {
                return time.toInstant().plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
            }
            throw Refusal.invalid(field, "the year is out of range.");
        } catch (DateTimeException e) {
            throw Refusal.invalid(
                    field, Refusal.quote(text) + " is not a time like 2030-01-31T08:00:00+08:00 or 2030-01-31 08:00.");
        }
    }

    /** A time, or a date, which stands for its start or, if {@code end}, for the start of the next day. */
    public static Instant bound(String field, String text, ZoneId zone, boolean end) {
        if (text.contains(":")) {
            // In a query string, an offset's unescaped plus arrives as a space.
            return time(field, text.strip().replaceFirst("(?<=:[0-9.]{2,12}) (?=[0-9]{2}:?[0-9]{2}$)", "+"), zone);
        }
        if (!text.strip().matches("[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}")) {
            throw Refusal.invalid(
                    field,
                    Refusal.quote(text) + " is neither a date like 2030-01-31 nor a time like 2030-01-31 08:00.");
        }
        return time(field, text.strip() + " 0:00", zone)
                .atZone(zone)
                .plusDays(end ? 1 : 0)
                .toInstant();
    }

    public static Duration duration(String field, String text, Duration longest) {
        Duration duration;
        try {
            if (text.strip().matches("[-+]?[0-9.]+")) {
                throw Refusal.invalid(field, Refusal.quote(text) + " needs a unit, as in 90s, 5m, 2h or PT90S.");
            }
            duration = DurationStyle.detectAndParse(text.strip());
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(field, Refusal.quote(text) + " is not a duration like 90s, 5m, 2h, 1d or PT90S.");
        }
        if (duration.isNegative() || duration.compareTo(longest) > 0) {
            throw Refusal.invalid(field, "must be from 0 to " + longest.toDays() + " days.");
        }
        return duration.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
    }
}
