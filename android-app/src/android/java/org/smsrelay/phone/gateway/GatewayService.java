package org.smsrelay.phone.gateway;

import android.app.Service;
import android.content.Intent;
import android.os.IBinder;
import android.os.PowerManager;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the process in the foreground and the processor awake for as long as the gateway is on. */
public final class GatewayService extends Service {
    private PowerManager.@Nullable WakeLock awake;

    @Override
    public void onCreate() {
        awake = getSystemService(PowerManager.class).newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "smsrelay:gateway");
        awake.acquire();
    }

    @Override
    public int onStartCommand(@Nullable Intent intent, int flags, int startId) {
        var gateway = Gateway.of(this);
        // Takes its type, specialUse, from the manifest.
        startForeground(Notices.RUNNING, gateway.notices().running());
        if (!gateway.onService(true)) {
            stopSelf(startId);
        }
        return START_STICKY;
    }

    @Override
    public void onDestroy() {
        Gateway.of(this).onService(false);
        Objects.requireNonNull(awake).release();
    }

    @Override
    public @Nullable IBinder onBind(Intent intent) {
        return null;
    }
}
