package org.smsrelay.tools.server;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Loopback;
import org.smsrelay.tools.process.Ports.Port;

/** A single mongod that asks for a password. */
final class NativeMongoDb implements Server {

    private final ServerAccess access;
    private final Installer installer;
    private final Daemon daemon;

    NativeMongoDb(ServerAccess access, Installer installer) {
        this.access = access;
        this.installer = installer;
        daemon = access.home().daemon("mongodb");
    }

    @Override
    public boolean isRunning() {
        return daemon.isRunning();
    }

    @Override
    public void requireDiskSpace() {
        DiskSpace.forDatabase(access.home()).requireEnough();
    }

    @Override
    public void start(BooleanSupplier ready) {
        int port = access.ports().of(Port.MONGODB);
        var anonymous = new DatabaseAdmin("mongodb://" + Loopback.HOST + ":" + port);
        start(
                List.of("--auth"),
                () -> ready.getAsBoolean() || anonymous.createFirstUser(ServerAccess.USER, access.databasePassword()));
    }

    /** Starts it with further flags, and makes no account. */
    void start(List<String> flags, BooleanSupplier ready) {
        int port = access.ports().of(Port.MONGODB);
        var data = "--dbpath=" + access.home().folder("data/mongodb");
        var command = MongoDbProgram.provide(installer)
                .command(
                        data,
                        "--bind_ip=" + access.host().address(),
                        "--port=" + port,
                        "--nounixsocket",
                        "--setParameter=diagnosticDataCollectionEnabled=false");
        command.command().addAll(Provider.MONGODB_FLAGS);
        command.command().addAll(flags);
        command.environment().putAll(Provider.MONGODB_VARIABLES);
        daemon.start(access.host().run(command), data, () -> access.host().accepts(port) && ready.getAsBoolean());
    }

    @Override
    public void stop() {
        daemon.stop();
    }

    @Override
    public void kill() {
        daemon.kill();
    }
}
