package org.smsrelay.tools.server;

import org.smsrelay.tools.install.Installer;

/** Runs the servers as plain processes of this user. */
public record NativeProvider(Installer installer) implements Provider {

    @Override
    public Server broker(Access access) {
        return new NativeRabbitMq(access, installer);
    }

    @Override
    public Server database(Access access) {
        return new NativeMongoDb(access, installer);
    }
}
