package org.smsrelay.common.broker;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.smsrelay.common.work.Batcher;
import org.smsrelay.common.work.Unavailable;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.stereotype.Component;

/** Publishes persistently and waits for the broker's confirm, on a connection apart from the consumers'. */
@Component
public final class Publisher {
    private static final String BROKER = "RabbitMQ";
    private static final Duration CONFIRM_LIMIT = Duration.ofSeconds(10);

    private final RabbitTemplate template;
    private final Batcher<Post, Boolean> batcher;

    Publisher(ConnectionFactory connections) {
        this.template = new RabbitTemplate(connections);
        template.setUsePublisherConnection(true);
        template.setMandatory(true);
        // A return is read from its post's correlation data; without a callback the template would log each one.
        template.setReturnsCallback(returned -> {});
        this.batcher = new Batcher<>(BROKER, 3, this::send);
    }

    /** Returns once every post is safe with the broker. After {@link Unavailable}, any of them may still arrive. */
    public void publish(List<Post> posts) {
        if (batcher.callAll(posts).contains(false)) {
            throw new Unavailable(BROKER + " did not take the message.", null);
        }
    }

    private List<Boolean> send(List<Post> posts) {
        List<CorrelationData> confirms =
                posts.stream().map(post -> new CorrelationData()).toList();
        template.invoke(channel -> {
            for (int i = 0; i < posts.size(); i++) {
                Post post = posts.get(i);
                channel.send(post.exchange(), post.routingKey(), post.message(), confirms.get(i));
            }
            return true;
        });
        return IntStream.range(0, posts.size())
                .mapToObj(i -> arrived(posts.get(i), confirms.get(i)))
                .toList();
    }

    private static boolean arrived(Post post, CorrelationData correlation) {
        CorrelationData.Confirm confirm = correlation
                .getFuture()
                .orTimeout(CONFIRM_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (post.mustArrive()) {
            return confirm.ack() && correlation.getReturned() == null;
        }
        // The broker's own refusal gives no reason, and means that a user's queue is full. A closed channel gives one.
        return confirm.ack() || confirm.reason() == null;
    }
}
