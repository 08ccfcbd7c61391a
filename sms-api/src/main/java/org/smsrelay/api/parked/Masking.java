package org.smsrelay.api.parked;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smsrelay.common.numbers.Numbers;

/** Hides numbers and whatever could be a code or a token. It goes by patterns, since a parked body may be broken JSON. */
final class Masking {
    private static final int LONGEST = 500;
    private static final String HIDDEN = "****";

    private static final Pattern PARAMS = Pattern.compile("(?i)(params?[\"']?\\s*:\\s*)((?:\"[^\"]*+\"|[^}])*+)");
    private static final Pattern VALUE = Pattern.compile("\"[^\"]*+\"(\\s*:)?|[^\\s{\\[\\],:]++(\\s*:)?");
    private static final Pattern TEXT = Pattern.compile("(?i)(\"(?:text|code)\"\\s*:\\s*\")(?:\\\\.|[^\"])*+");
    private static final Pattern URL_PATH = Pattern.compile("(https?://)(?:[^/\"\\s]*@)?([^/?\"\\s]*)[^\"\\s]*");
    private static final Pattern TIME_OR_DIGITS =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT[\\d:.]{5,18})|\\p{Nd}(?:[ ()\\p{Pd}]{0,2}\\p{Nd}){3,}+");

    private Masking() {}

    static String of(String whole) {
        boolean cut = whole.codePointCount(0, whole.length()) > LONGEST;
        String text = cut ? whole.substring(0, whole.offsetByCodePoints(0, LONGEST)) : whole;
        text = PARAMS.matcher(text)
                .replaceAll(params -> Matcher.quoteReplacement(params.group(1) + values(params.group(2))));
        text = TEXT.matcher(text).replaceAll("$1" + HIDDEN);
        text = URL_PATH.matcher(text).replaceAll("$1$2/…");
        text = TIME_OR_DIGITS.matcher(text).replaceAll(found -> found.group(1) == null ? digits(found.group()) : "$1");
        return cut ? text + "…" : text;
    }

    /** A name, which a colon follows, stays. */
    private static String values(String params) {
        return VALUE.matcher(params).replaceAll(found -> found.group().endsWith(":") ? "$0" : '"' + HIDDEN + '"');
    }

    private static String digits(String run) {
        String plain = run.replaceAll("[^0-9]", "");
        return plain.matches("(86)?1\\d{10}") ? Numbers.maskWithin(plain.substring(plain.length() - 11)) : HIDDEN;
    }
}
