package org.smsrelay.common.broker;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.smsrelay.common.work.Batcher;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.stereotype.Component;

/** Asks the broker how many messages are ready in queues. Those that a consumer already holds are not counted. */
@Component
public final class QueueDepths {
    private static final int FEW = 50;

    private final Batcher<String, Long> batcher;

    QueueDepths(ConnectionFactory connections) {
        var template = new RabbitTemplate(connections);
        this.batcher = new Batcher<>(
                "RabbitMQ",
                1,
                queues -> queues.stream()
                        .map(queue -> requireNonNull(template.execute(channel -> channel.messageCount(queue))))
                        .toList());
    }

    public Map<String, Long> of(List<String> queues) {
        List<Long> counts = batcher.callAll(queues);
        var depths = new LinkedHashMap<String, Long>();
        IntStream.range(0, queues.size()).forEach(i -> depths.put(queues.get(i), counts.get(i)));
        return depths;
    }

    /** Whether any has a backlog. A few are ready now and then in a busy queue whose consumers keep up. */
    public boolean anyDeep(List<String> queues) {
        return batcher.callAll(queues).stream().anyMatch(depth -> depth > FEW);
    }
}
