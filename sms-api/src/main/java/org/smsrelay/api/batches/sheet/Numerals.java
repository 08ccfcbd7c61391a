package org.smsrelay.api.batches.sheet;

import com.ibm.icu.text.RuleBasedNumberFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** Spells the numbers in a text as the formats {@code [DBNum1]} and {@code [DBNum2]} do: 一百二十三, 壹佰贰拾叁. */
final class Numerals {
    private static final Pattern NUMBER = Pattern.compile("([0-9]{4}(?=年))|[0-9]+(,[0-9]{3})*(\\.[0-9]+)?");

    private final RuleBasedNumberFormat words = new RuleBasedNumberFormat(Locale.CHINA, RuleBasedNumberFormat.SPELLOUT);

    String spell(String text, boolean financial) {
        String rules = financial ? "%spellout-cardinal-financial" : "%spellout-cardinal";
        return NUMBER.matcher(text)
                .replaceAll(number -> words.format(
                        Double.parseDouble(number.group().replace(",", "")),
                        number.group(1) == null || financial ? rules : "%spellout-numbering-year"));
    }
}
