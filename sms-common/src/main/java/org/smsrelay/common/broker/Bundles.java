package org.smsrelay.common.broker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.collections4.ListUtils;
import org.smsrelay.common.json.Json;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;
import tools.jackson.databind.DeserializationFeature;

/**
 * Packs jobs into broker messages, since the broker's cost is by the message. A lone job travels as a JSON object, and
 * several as an array, which is gzipped when it is long.
 */
public final class Bundles {
    /** The most jobs in a bundle, which is the most recipients in a call. */
    public static final int MOST_JOBS = 200;

    private static final String COUNT_HEADER = "x-sms-jobs";
    private static final String FIRST_HOP_HEADER = "x-sms-first-hop";
    private static final String GZIP = "gzip";
    private static final int LONGEST_PLAIN = 4096;

    /** Bounds the memory of a consumer that prefetches many. */
    private static final int LONGEST_PACKED = 16 * 1024;

    private Bundles() {}

    static List<Message> pack(List<? extends Job> jobs, int mostJobs) {
        if (jobs.size() <= mostJobs) {
            var message = encode(jobs);
            if (jobs.size() <= 1 || message.getBody().length <= LONGEST_PACKED) {
                return List.of(message);
            }
        }
        return ListUtils.partition(jobs, jobs.size() > mostJobs ? mostJobs : jobs.size() / 2).stream()
                .flatMap(part -> pack(part, mostJobs).stream())
                .toList();
    }

    static <J extends Job> List<J> unpack(Message message, Class<J> type) {
        try (InputStream body = GZIP.equals(message.getMessageProperties().getContentEncoding())
                ? new GZIPInputStream(new ByteArrayInputStream(message.getBody()))
                : new ByteArrayInputStream(message.getBody())) {
            return Json.MAPPER
                    .readerForListOf(type)
                    .with(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
                    .readValue(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int count(MessageProperties properties) {
        return properties.getHeaders().get(COUNT_HEADER) instanceof Number jobs ? jobs.intValue() : 1;
    }

    /** Whether all its jobs are new messages, of which the log knows nothing yet. */
    static boolean isFirstHop(MessageProperties properties) {
        return properties.getHeaders().containsKey(FIRST_HOP_HEADER);
    }

    static Message encode(List<? extends Job> jobs) {
        byte[] plain = Json.terse(jobs.size() == 1 ? jobs.getFirst() : jobs.toArray(Job[]::new));
        boolean compress = jobs.size() > 1 && plain.length > LONGEST_PLAIN;
        var message = OutboundMessage.json(compress ? gzip(plain) : plain);
        MessageProperties properties = message.getMessageProperties();
        properties.setContentEncoding(compress ? GZIP : null);
        if (jobs.size() != 1) {
            properties.setHeader(COUNT_HEADER, jobs.size());
        }
        if (jobs.stream().allMatch(Job::isFirstHop)) {
            properties.setHeader(FIRST_HOP_HEADER, true);
        }
        return message;
    }

    private static byte[] gzip(byte[] plain) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
