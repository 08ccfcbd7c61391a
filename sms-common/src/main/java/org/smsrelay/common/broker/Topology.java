package org.smsrelay.common.broker;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.message.Priority;
import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Declarable;
import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.core.FanoutExchange;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Every exchange and queue. Each service declares them all on each connection, so the order of starting is free.
 *
 * <p>RabbitMQ refuses to declare a queue again with other arguments, so none of them depends on a setting.
 */
@Configuration(proxyBeanMethods = false)
public class Topology {
    /** The exchange that applications publish to. */
    public static final String PUBLIC_EXCHANGE = "sms";

    public static final String EVENTS_EXCHANGE = "sms.events";

    public static final String INBOX = "sms.inbox";
    public static final String TIMER = "sms.timer";
    public static final String COMMANDS = "sms.commands";
    public static final String RECEIPTS = "sms.receipts";
    public static final String PUSHES = "sms.pushes";

    /** Only version 0.1.0 wrote to it. */
    public static final String CHANGES = "sms.changes";

    public static final String WEBHOOKS = "sms.webhooks";
    public static final String PHONE = "sms.phone";
    public static final String INQUIRIES = "sms.inquiries";
    public static final String PARKED = "sms.parked";

    static final String BULK = ".bulk";

    /** The ladder's rungs hold for 1, 2, 4 ... 2^24 seconds. */
    private static final int TOP_RUNG = 24;

    private static final List<String> SEND_QUEUES = Stream.of(Priority.values())
            .flatMap(priority -> Stream.of(sendQueue(priority), bulkQueue(priority)))
            .distinct()
            .toList();

    public static String sendQueue(Priority priority) {
        return "sms.send." + Json.name(priority);
    }

    /** Where lists wait, so that they hold up no single message. Urgent lists are rare, and have no such queue. */
    public static String bulkQueue(Priority priority) {
        return priority == Priority.HIGH ? sendQueue(priority) : sendQueue(priority) + BULK;
    }

    public static List<String> sendQueues() {
        return SEND_QUEUES;
    }

    /** The longest rung that does not overshoot {@code delay}, which is at least a second. */
    static String rungWithin(Duration delay) {
        return rung(Math.min(Long.highestOneBit(delay.toSeconds()), 1L << TOP_RUNG));
    }

    /** Every queue but the ladder's. */
    public static List<String> workQueues() {
        return Stream.concat(
                        sendQueues().stream(),
                        Stream.of(
                                INBOX, TIMER, COMMANDS, RECEIPTS, PUSHES, CHANGES, WEBHOOKS, PHONE, INQUIRIES, PARKED))
                .toList();
    }

    public static List<String> rungs() {
        return rungSeconds().map(Topology::rung).toList();
    }

    @Bean
    Declarables declarations() {
        var entrance = new TopicExchange(PUBLIC_EXCHANGE);
        var timer = new FanoutExchange(TIMER);
        var all = new ArrayList<Declarable>(List.of(entrance, timer, new TopicExchange(EVENTS_EXCHANGE)));
        workQueues().forEach(name -> all.add(quorum(name).build()));
        rungSeconds()
                .forEach(seconds -> all.add(quorum(rung(seconds))
                        .withArgument("x-message-ttl", seconds * 1000)
                        .deadLetterExchange(TIMER)
                        // Without both of these, dead-lettering may drop a message.
                        .withArgument("x-dead-letter-strategy", "at-least-once")
                        .overflow(QueueBuilder.Overflow.rejectPublish)
                        .build()));
        // Any routing key gets in, so that a mistyped one is parked with a reason and not silently dropped.
        all.add(BindingBuilder.bind(new Queue(INBOX)).to(entrance).with("#"));
        all.add(BindingBuilder.bind(new Queue(TIMER)).to(timer));
        return new Declarables(all);
    }

    /** RabbitMQ 4 drops a message after 20 redeliveries unless told otherwise, and 3.10 has no word for "never". */
    private static QueueBuilder quorum(String name) {
        return QueueBuilder.durable(name).quorum().deliveryLimit(Integer.MAX_VALUE);
    }

    private static Stream<Long> rungSeconds() {
        return IntStream.rangeClosed(0, TOP_RUNG).mapToObj(power -> 1L << power);
    }

    private static String rung(long seconds) {
        return "sms.delay." + seconds + "s";
    }
}
