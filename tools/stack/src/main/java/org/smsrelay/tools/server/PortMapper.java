package org.smsrelay.tools.server;

import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Home;
import org.smsrelay.tools.process.Host;

/** A private epmd, through which Erlang's nodes find each other. */
record PortMapper(Home home, Host host, Installer installer) {
    private static final String PORT = "epmd-port";

    /** The mappers of one cluster need the same port. */
    void start(int port) {
        daemon().stop();
        daemon().start(
                        host.run(RabbitMqPrograms.provide(installer)
                                .epmd()
                                .command("-address", host.address(), "-port", String.valueOf(port))),
                        "-port " + port,
                        () -> host.accepts(port));
        home.remember(PORT, String.valueOf(port));
    }

    int port() {
        return Integer.parseInt(home.recall(PORT).orElseThrow());
    }

    Daemon daemon() {
        return home.daemon("epmd");
    }
}
