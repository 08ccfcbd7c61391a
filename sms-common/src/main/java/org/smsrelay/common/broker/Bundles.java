package org.smsrelay.common.broker;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.smsrelay.common.json.Json;
import org.springframework.amqp.core.Message;

/**
 * Packs jobs that are published together and go the same way into one broker message, a JSON array. The broker's cost is
 * by the message, and under load these are most of its traffic. A lone job travels as itself.
 */
final class Bundles {
    private static final int MOST_JOBS = 32;

    private Bundles() {}

    /** {@code members} are the positions of the posts that {@code post} stands for. */
    record Packed(Post post, List<Integer> members) {}

    static List<Packed> pack(List<Post> posts) {
        var groups = new ArrayList<List<Integer>>();
        var open = new HashMap<List<Object>, List<Integer>>();
        for (int i = 0; i < posts.size(); i++) {
            Post post = posts.get(i);
            List<Object> way = mayShare(post)
                    ? List.of(
                            post.routingKey(),
                            post.message().getMessageProperties().getHeaders())
                    : null;
            List<Integer> group = way == null ? null : open.get(way);
            if (group == null || group.size() == MOST_JOBS) {
                group = new ArrayList<>(1);
                groups.add(group);
                if (way != null) {
                    open.put(way, group);
                }
            }
            group.add(i);
        }
        return groups.stream()
                .map(group -> new Packed(join(group.stream().map(posts::get).toList()), group))
                .toList();
    }

    static <J extends Job> List<J> unpack(byte[] body, Class<J> type) {
        return body.length > 0 && body[0] == '['
                ? Json.MAPPER.readerForListOf(type).readValue(body)
                : List.of(Json.MAPPER.readValue(body, type));
    }

    /** A send queue is left out, so that its length is a number of messages. */
    private static boolean mayShare(Post post) {
        Object queue =
                post.message().getMessageProperties().getHeaders().getOrDefault(Post.QUEUE_HEADER, post.routingKey());
        return post.mustArrive()
                && !post.routingKey().equals(Topology.PARKED)
                && (Topology.CHANGES.equals(queue) || Topology.RECEIPTS.equals(queue))
                && post.message().getBody()[0] == '{';
    }

    private static Post join(List<Post> posts) {
        Post first = posts.getFirst();
        if (posts.size() == 1) {
            return first;
        }
        var body = new ByteArrayOutputStream();
        for (Post post : posts) {
            body.write(body.size() == 0 ? '[' : ',');
            body.writeBytes(post.message().getBody());
        }
        body.write(']');
        return new Post(
                first.exchange(),
                first.routingKey(),
                new Message(body.toByteArray(), first.message().getMessageProperties()),
                true);
    }
}
