package org.smsrelay.dispatcher.platform;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a recipient wrote back.
 *
 * @param from in E.164
 */
public record PushedReply(String from, String text) {
    private static final Pattern NEITHER_LETTER_NOR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern STOP = Pattern.compile("TD|T|R|STOP|(TD|T|R)?退[订訂]");

    /** The whole reply has to be the word, so that "不要退订" and "Thanks" stop nothing. */
    public boolean asksToStop() {
        String word = NEITHER_LETTER_NOR_DIGIT
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replaceAll("");
        return STOP.matcher(word.toUpperCase(Locale.ROOT)).matches();
    }

    @Override
    public String toString() {
        return "PushedReply";
    }
}
