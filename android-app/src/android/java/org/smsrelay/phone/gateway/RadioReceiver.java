package org.smsrelay.phone.gateway;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the radio's answer for one part, and keeps the process alive until the journal has it. */
public final class RadioReceiver extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
        var part = Part.of(Objects.requireNonNull(intent.getData()));
        var code = part.stage() == Part.Stage.SEND ? Integer.valueOf(getResultCode()) : deliveryStatus(intent);
        if (code != null) {
            Gateway.of(context).runner().onPart(part, code, goAsync()::finish);
        }
    }

    private static @Nullable Integer deliveryStatus(Intent intent) {
        try {
            return Verdicts.finalStatus(intent.getByteArrayExtra("pdu"), intent.getStringExtra("format"));
        } catch (RuntimeException e) {
            // Some versions of Android answer a malformed PDU with a message that throws when it is read.
            Logs.warn("A delivery report is unreadable", e);
            return null;
        }
    }
}
