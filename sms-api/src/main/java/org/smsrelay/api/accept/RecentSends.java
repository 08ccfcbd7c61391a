package org.smsrelay.api.accept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.smsrelay.api.keys.Caller;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/** What people have lately sent from the console or the command line, which is in no list until a dispatcher reaches it. */
@Component
public final class RecentSends {

    private final MongoOperations mongo;

    /**
     * One request.
     *
     * @param id that of its first message
     */
    @Document("recent_sends")
    public record Send(@Id String id, String sender, Instant sendAt, Instant expiresAt, List<Long> digests) {}

    RecentSends(MongoOperations mongo) {
        this.mongo = mongo;
    }

    /** The same for the same text to the same number. */
    public static long digest(String to, String text) {
        return UUID.nameUUIDFromBytes((to + "\0" + text).getBytes(UTF_8)).getLeastSignificantBits();
    }

    /** Those that the caller may see, and that have any of these. */
    public List<Send> withAnyOf(List<Long> digests, Caller caller) {
        return mongo.find(caller.scope().restrict(query(where("digests").in(digests)), "sender"), Send.class);
    }

    public void forget(List<Message> messages) {
        Object[] digests = messages.stream()
                .map(message -> digest(message.to(), message.content().body().text()))
                .toArray();
        mongo.updateMulti(query(where("digests").in(digests)), new Update().pullAll("digests", digests), Send.class);
    }

    /** A code is left out, since its digest would give it away. */
    void add(List<Message> messages) {
        Message first = messages.getFirst();
        if (first.content().kind() != Kind.OTP) {
            mongo.save(new Send(
                    first.id(),
                    first.origin().sender(),
                    first.terms().sendAt(),
                    first.terms().expiresAt(),
                    messages.stream()
                            .map(message -> digest(
                                    message.to(), message.content().body().text()))
                            .toList()));
        }
    }
}
