package org.smsrelay.dispatcher.platform;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.smsrelay.common.lifecycle.Outcome;
import org.smsrelay.common.lifecycle.Receipt;

/**
 * What a platform's error codes mean. A code that ends in {@code *} stands for all that begin so; the longest match
 * wins. Fill it before it is shared between threads.
 */
public final class CodeTable {
    /** One short word, with no run of digits that could be a phone number. */
    private static final Pattern SAFE = Pattern.compile("(?!.*\\d{7})[\\w.:-]{1,100}");

    private final Map<String, Meaning> meanings = new HashMap<>();

    private CodeTable() {}

    /** Starts with the carriers' own codes, which every platform passes on in its receipts. */
    public static CodeTable ofCarriers() {
        var table = new CodeTable();
        // No such user.
        table.list(
                Meaning.UNREACHABLE,
                "MK:0000",
                "MK:0001",
                "MK:0012",
                "MN:0001",
                "CB:0001",
                "CB:0053",
                "DB:0101",
                "SGIP:1");
        // Suspended or switched off, or the carrier gave up trying.
        table.list(Meaning.UNREACHABLE, "UNDELIV", "MK:0005", "MK:0013", "MI:0013", "MI:0024", "DB:0102", "EXPIRED");
        // On a carrier's block list.
        table.list(Meaning.NOT_ALLOWED, "MBBLACK", "DB:0144");
        // The carrier does not know either.
        table.list(Meaning.UNKNOWN, "UNKNOWN", "MC:0001", "MC:0151");
        return table;
    }

    /** A code as a platform reported it, if that is safe to store and to log. */
    public static String safe(String reported) {
        return isSafe(reported) ? reported : "NO_CODE";
    }

    static boolean isSafe(String reported) {
        return SAFE.matcher(reported).matches();
    }

    public void list(Meaning meaning, String... codes) {
        for (var code : codes) {
            meanings.put(code, meaning);
        }
    }

    /** Puts the user's codes on top. */
    public CodeTable with(Map<Meaning, List<String>> configured) {
        configured.forEach((meaning, codes) -> list(meaning, codes.toArray(String[]::new)));
        return this;
    }

    /** Empty for a code that is not listed. */
    public Optional<Meaning> meaningOf(String code) {
        var meaning = meanings.get(code);
        for (int end = code.length(); meaning == null && end > 0; end--) {
            meaning = meanings.get(code.substring(0, end) + "*");
        }
        return Optional.ofNullable(meaning);
    }

    /** Carriers keep adding codes. A failure of unlisted cause is still a failure, and another channel may do better. */
    public Receipt failedReceipt(String code) {
        var outcome = meaningOf(code).orElse(Meaning.MESSAGE_REJECTED).outcome(code);
        return outcome instanceof Outcome.Failure failure ? new Receipt.Failed(failure) : new Receipt.Unclear(code);
    }

    /** Whether the platform said yes or no, and not that it has a fault of its own. */
    public boolean isClear(Reply reply) {
        return reply instanceof Reply.Answered answer
                && answer.status() < 500
                && meaningOf(answer.code()).orElse(null) != Meaning.UNKNOWN;
    }
}
