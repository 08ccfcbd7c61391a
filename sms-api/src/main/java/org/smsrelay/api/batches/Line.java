package org.smsrelay.api.batches;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.accept.Rows;
import org.smsrelay.api.batches.sheet.Entry;
import org.smsrelay.common.message.Message;

/**
 * A row of a file once it is judged.
 *
 * @param place its place among the batch's messages, from 0; absent for a row that is not sent
 */
record Line(Entry entry, @Nullable Integer place, boolean repeated) {
    Optional<Message> message(Rows rows, Rows.Order order) {
        return Optional.ofNullable(place).map(known -> rows.compose(order, known, entry.to(), entry.values()));
    }
}
