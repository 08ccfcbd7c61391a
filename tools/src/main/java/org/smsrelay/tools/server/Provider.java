package org.smsrelay.tools.server;

import java.util.List;

/** One way to run the private servers. */
public interface Provider {

    String RABBITMQ_IMAGE = "rabbitmq:4.2-management";
    String MONGODB_IMAGE = "mongo:8.0";

    /** Slow queries are not logged, since each line would hold the numbers that were asked for. */
    List<String> MONGODB_FLAGS = List.of("--quiet", "--slowOpSampleRate=0", "--wiredTigerCacheSizeGB=0.25");

    Server broker(Access access);

    Server database(Access access);
}
