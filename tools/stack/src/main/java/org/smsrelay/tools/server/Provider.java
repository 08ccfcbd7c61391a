package org.smsrelay.tools.server;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;

/** One way to run the private servers. */
public interface Provider {

    String RABBITMQ_IMAGE = "rabbitmq:4.2-management";
    String MONGODB_IMAGE = "mongo:8.0";

    /** Slow queries are not logged, since each line would hold the numbers that were asked for. */
    List<String> MONGODB_FLAGS =
            List.of("--quiet", "--slowOpSampleRate=0", "--wiredTigerCacheSizeGB=" + cacheGigabytes());

    /**
     * MongoDB 8 refuses to start on Linux 6.19 to 7.0.13 while TCMalloc keeps a cache for each CPU (SERVER-121912). It
     * keeps none once glibc has registered restartable sequences, which the image turns off.
     */
    Map<String, String> MONGODB_VARIABLES = Map.of("GLIBC_TUNABLES", "glibc.pthread.rseq=1");

    Server broker(ServerAccess access);

    Server database(ServerAccess access);

    /** A sixteenth of the memory, from 0.25 to 2 GB. In a small cache, a campaign's pages are written out again and again. */
    private static double cacheGigabytes() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return Math.clamp(memory >> 32, 1, 8) / 4.0;
    }
}
