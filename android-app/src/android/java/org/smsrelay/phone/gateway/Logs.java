package org.smsrelay.phone.gateway;

import android.util.Log;
import java.util.regex.Pattern;

/** The one way to Android's log, which masks anything like a phone number. */
final class Logs {
    private static final String TAG = "SmsRelay";
    private static final Pattern MIDDLE_OF_A_NUMBER = Pattern.compile("\\d{4}(?=\\d{4}(?!\\d))");

    private Logs() {}

    static void info(String line) {
        Log.i(TAG, masked(line));
    }

    static void warn(String line, Exception cause) {
        Log.w(TAG, masked(line + ": " + cause));
    }

    private static String masked(String line) {
        return MIDDLE_OF_A_NUMBER.matcher(line).replaceAll("****");
    }
}
