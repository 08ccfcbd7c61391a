package org.smsrelay.tools.server;

/** One way to run the private servers. */
public interface Provider {

    String RABBITMQ_IMAGE = "rabbitmq:4.2-management";
    String MONGODB_IMAGE = "mongo:8.0";

    Server broker(Access access);

    Server database(Access access);
}
