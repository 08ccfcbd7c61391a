package org.smsrelay.common.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.work.Parallel;
import org.smsrelay.common.work.Retry;
import org.smsrelay.common.work.Unavailable;
import org.smsrelay.tools.process.TempHome;
import org.smsrelay.tools.server.BrokerCluster;
import org.smsrelay.tools.server.ServerAccess;
import org.smsrelay.tools.system.FreePorts;
import org.smsrelay.tools.system.Relay;
import org.smsrelay.tools.system.TestServers;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitAdmin;

class ConfirmChannelIT {
    private static final String QUEUE = "jobs";

    @Test
    void everyChannelPublishesAgainAfterTheQueuesLeaderIsLost() throws Exception {
        try (var temp = new TempHome("sms-cluster", false)) {
            var places = IntStream.range(0, 3)
                    .mapToObj(node -> {
                        var home = temp.inner("node-" + node);
                        home.remember("rabbitmq-password", temp.home().secret("rabbitmq-password"));
                        return new ServerAccess(home, FreePorts.next());
                    })
                    .toList();
            var cluster = new BrokerCluster(places, TestServers.INSTALLER);
            cluster.form("sms");
            var leader = connect(cluster, 0);
            var follower = connect(cluster, 1);
            new RabbitAdmin(leader)
                    .declareQueue(QueueBuilder.durable(QUEUE).quorum().build());
            var channels = Stream.generate(() -> new ConfirmChannel(follower))
                    .limit(40)
                    .toList();
            channels.forEach(channel -> channel.publish(List.of()));
            leader.destroy();

            // Each channel first meets the queue at another moment of the election.
            Parallel.map(IntStream.rangeClosed(0, channels.size()).boxed().toList(), i -> {
                Retry.sleep(Duration.ofMillis(10L * i));
                if (i == 0) {
                    cluster.daemon(0).kill();
                    return true;
                }
                return publishes(channels.get(i - 1));
            });

            try {
                Relay.eventually()
                        .untilAsserted(() -> assertThat(Parallel.map(channels, ConfirmChannelIT::publishes))
                                .containsOnly(true));
            } finally {
                follower.destroy();
            }
        }
    }

    private static CachingConnectionFactory connect(BrokerCluster cluster, int node) {
        return new CachingConnectionFactory(URI.create(cluster.url().split(",", -1)[node] + "/sms"));
    }

    private static boolean publishes(ConfirmChannel channel) {
        try {
            return channel.publish(List.of(new OutboundMessage("", QUEUE, OutboundMessage.json(new byte[0]), true)))
                    .getFirst();
        } catch (Unavailable e) {
            return false;
        }
    }
}
