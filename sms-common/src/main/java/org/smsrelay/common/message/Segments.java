package org.smsrelay.common.message;

/** Counts the parts that a text is sent, and paid for, in. */
public final class Segments {
    private static final String GSM = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
            + "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà";

    /** These take two places each. */
    private static final String GSM_EXTENSION = "\f^{}\\[~]|€";

    private Segments() {}

    /** Mainland platforms bill by UTF-16 length whatever the alphabet; abroad, GSM-7 text packs tighter. */
    public static int count(String text, String to) {
        if (to.startsWith("+86") || !text.chars().allMatch(c -> GSM.indexOf(c) >= 0 || GSM_EXTENSION.indexOf(c) >= 0)) {
            return parts(text.length(), 70, 67);
        }
        return parts(
                text.chars().map(c -> GSM_EXTENSION.indexOf(c) >= 0 ? 2 : 1).sum(), 160, 153);
    }

    private static int parts(int length, int alone, int each) {
        return length <= alone ? 1 : Math.ceilDiv(length, each);
    }
}
