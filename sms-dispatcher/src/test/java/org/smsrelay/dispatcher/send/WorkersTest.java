package org.smsrelay.dispatcher.send;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.smsrelay.common.message.Priority;

class WorkersTest {
    @Test
    void theMostUrgentWorkGoesFirst() {
        var workers = new Workers(1);
        var first = workers.take(Priority.LOW);
        var low = workers.ask(Priority.LOW);
        var normal = workers.ask(Priority.NORMAL);
        var high = workers.ask(Priority.HIGH);

        first.close();

        assertThat(high).isCompletedWithValue(true);
        assertThat(List.of(low, normal)).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void aCampaignThatHangsLeavesAWorkerForCodes() {
        var workers = new Workers(4);

        var campaign =
                Stream.generate(() -> workers.ask(Priority.LOW)).limit(10).toList();

        assertThat(campaign).filteredOn(CompletableFuture::isDone).hasSize(3);
        assertThat(workers.ask(Priority.HIGH)).isCompletedWithValue(true);
        workers.close();
        assertThat(campaign.getLast()).isCompletedWithValue(false);
    }
}
