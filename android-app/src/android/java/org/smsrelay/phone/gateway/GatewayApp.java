package org.smsrelay.phone.gateway;

import android.app.Application;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.engine.Bridge;
import org.smsrelay.phone.engine.HttpBridge;
import org.smsrelay.phone.engine.Pairing;

/** Holds the process's one gateway. */
public class GatewayApp extends Application {
    private @Nullable Gateway gateway;

    /** Whatever has started the process, a gateway that was left on goes on. */
    @Override
    public void onCreate() {
        super.onCreate();
        gateway = new Gateway(this, this::bridge);
        gateway.startIfOn();
    }

    /** Only an emulated process ends this way. */
    @Override
    public void onTerminate() {
        gateway().close();
        super.onTerminate();
    }

    Bridge bridge(Pairing pairing) {
        return new HttpBridge(pairing);
    }

    Gateway gateway() {
        return Objects.requireNonNull(gateway);
    }
}
