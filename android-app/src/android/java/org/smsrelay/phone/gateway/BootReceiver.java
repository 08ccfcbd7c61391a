package org.smsrelay.phone.gateway;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;

/** Brings the service back after a reboot or an update of the app. */
public final class BootReceiver extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
        Gateway.of(context).startIfOn();
    }
}
