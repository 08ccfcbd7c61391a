package org.smsrelay.common.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.message.Priority;
import org.smsrelay.common.work.Parallel;
import org.springframework.amqp.core.Message;

class DueBundlerTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);
    private static final Instant DUE = NOW.plusMillis(500);
    private static final String QUEUE = "sms.send.normal";
    private static final Flow SCHOOL = new Flow("school", 1);
    private static final Flow SHOP = new Flow("shop", 1);

    private final List<OutboundMessage> published = new CopyOnWriteArrayList<>();
    private final DueBundler bundler = new DueBundler(published::addAll, CLOCK);

    @Test
    void eachJobOfABusyFlowIsEitherLeftAloneOrPublishedOnceWithItsOwnFlow() {
        var left = new ArrayList<String>();
        var taken = new ArrayList<Future<Void>>();
        for (int i = 0; i < 400; i++) {
            for (Flow flow : List.of(SCHOOL, SHOP)) {
                String id = flow.sender() + i;
                bundler.offer(DUE, QUEUE, delivery(flow, id)).ifPresentOrElse(taken::add, () -> left.add(id));
            }
        }
        taken.forEach(Parallel::await);

        assertThat(left).hasSize(2 * 149);
        assertThat(published).hasSizeLessThan(taken.size() / 2).allSatisfy(bundle -> {
            assertThat(bundle.routingKey()).isEqualTo(QUEUE);
            String sender = Flow.in(bundle.message().getMessageProperties()).sender();
            assertThat(idsIn(bundle)).hasSizeLessThanOrEqualTo(20).allMatch(id -> id.startsWith(sender));
        });
        published.forEach(bundle -> left.addAll(idsIn(bundle)));
        assertThat(left).hasSize(800).doesNotHaveDuplicates();
    }

    @Test
    void whatIsDueLaterIsNotPublishedWithWhatIsDueNow() {
        makeBusy(bundler);

        var later = bundler.offer(DUE.plusSeconds(3600), QUEUE, delivery(SCHOOL, "later"));
        Parallel.await(bundler.offer(DUE, QUEUE, delivery(SCHOOL, "now")).orElseThrow());

        assertThat(later.orElseThrow()).isNotDone();
        assertThat(published.stream().flatMap(bundle -> idsIn(bundle).stream())).containsExactly("now");
    }

    @Test
    void aDeliveryLearnsThatTheBrokerDidNotTakeItsJobs() {
        var failure = new IllegalStateException("not confirmed");
        var failing = new DueBundler(
                messages -> {
                    throw failure;
                },
                CLOCK);
        makeBusy(failing);

        var taken = failing.offer(DUE, QUEUE, delivery(SCHOOL, "m")).orElseThrow();

        assertThatThrownBy(() -> Parallel.await(taken)).isSameAs(failure);
    }

    @Test
    void jobsWithoutAFlowAreLeftAlone() {
        assertThat(IntStream.range(0, 400).mapToObj(i -> bundler.offer(DUE, QUEUE, delivery(Flow.NONE, "m" + i))))
                .allSatisfy(taken -> assertThat(taken).isEmpty());
    }

    private static void makeBusy(DueBundler bundler) {
        IntStream.range(0, 149)
                .forEach(i -> assertThat(bundler.offer(DUE, QUEUE, delivery(SCHOOL, "early" + i)))
                        .isEmpty());
    }

    private static Message delivery(Flow flow, String id) {
        Message message = Bundles.encode(List.of(new Job.Send(id, 1, Priority.NORMAL, null)));
        flow.writeTo(message.getMessageProperties());
        return message;
    }

    private static List<String> idsIn(OutboundMessage bundle) {
        return Bundles.unpack(bundle.message(), Job.Send.class).stream()
                .map(Job::id)
                .toList();
    }
}
