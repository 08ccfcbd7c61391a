package org.smsrelay.tools.server;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Loopback;

/** A RabbitMQ node with an Erlang port mapper of its own, so that it shares nothing with any other node here. */
final class NativeRabbitMq implements Server {
    private final PortMapper mapper;
    private final RabbitMqNode node;

    NativeRabbitMq(ServerAccess access, Installer installer) {
        mapper = new PortMapper(access.home(), access.host(), installer);
        node = new RabbitMqNode(access, installer, mapper, "sms@localhost", List.of());
    }

    @Override
    public boolean isRunning() {
        return node.isRunning();
    }

    @Override
    public void start(BooleanSupplier ready) {
        node.requireUnmoved();
        mapper.start(Loopback.anyFreePort());
        node.start(ready);
    }

    @Override
    public void stop() {
        node.stop();
        mapper.daemon().stop();
    }

    @Override
    public void kill() {
        node.kill();
        mapper.daemon().kill();
    }
}
