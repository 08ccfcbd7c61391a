package org.smsrelay.tools.server;

import org.smsrelay.tools.process.Home;
import org.smsrelay.tools.process.Host;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.Ports.Port;

/** Where the private servers of an installation listen, and the one account on each. */
public record ServerAccess(Home home, Ports ports, Host host) {

    public static final String USER = "sms";

    /** Twice the limit on a request, so that the API can say why it refuses one that is a little too big. */
    public static final int MAX_MESSAGE_BYTES = 2 * 1024 * 1024;

    public ServerAccess(Home home, Ports ports) {
        this(home, ports, Host.LOCAL);
    }

    public String brokerPassword() {
        return home.secret("rabbitmq-password");
    }

    public String databasePassword() {
        return home.secret("mongodb-password");
    }

    /** Whether the URL leads to one of these servers. */
    public boolean isOwn(String url) {
        return url.contains(brokerPassword()) || url.contains(databasePassword());
    }

    public String rabbitmqUiUrl() {
        return "http://%s:%d".formatted(host.address(), ports.of(Port.RABBITMQ_UI));
    }

    Backends backends() {
        return new Backends(
                "amqp://%s:%s@%s:%d".formatted(USER, brokerPassword(), host.address(), ports.of(Port.AMQP)),
                rabbitmqUiUrl(),
                "mongodb://%s:%s@%s:%d/?authSource=admin"
                        .formatted(USER, databasePassword(), host.address(), ports.of(Port.MONGODB)));
    }
}
