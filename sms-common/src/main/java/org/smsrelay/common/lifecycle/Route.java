package org.smsrelay.common.lifecycle;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.message.Message;

/** Where a message that no channel has should go next. */
sealed interface Route {
    record ByPlatform(Channels.PlatformState platform) implements Route {}

    record ByPhone() implements Route {}

    /** No channel now, but one may come. */
    record Wait() implements Route {}

    /** Every channel that could carry it has failed. */
    record Exhausted() implements Route {}

    static Route choose(Situation s) {
        return without(s, null);
    }

    /** The route once {@code justFailed}, too, is given up. */
    static Route without(Situation s, @Nullable String justFailed) {
        Channels channels = s.policy().channels();
        Optional<Channels.PlatformState> platform = channels.platforms().stream()
                .filter(candidate -> s.message().suits(candidate.name()))
                .filter(candidate -> !candidate.name().equals(justFailed) && !gaveUpOn(s, candidate.name()))
                .findFirst();
        if (platform.isPresent()) {
            return new ByPlatform(platform.get());
        }
        if (channels.phonePaired() && s.message().suits(Message.PHONE)) {
            return new ByPhone();
        }
        boolean anyFailed =
                justFailed != null || s.history().latest(Route::givesUp).isPresent();
        return anyFailed ? new Exhausted() : new Wait();
    }

    private static boolean gaveUpOn(Situation s, String platform) {
        return s.history()
                .latest(event -> givesUp(event) && platform.equals(event.failedOn()))
                .isPresent();
    }

    private static boolean givesUp(Event event) {
        return event.failedOn() != null && event.waitingFor() != WaitingFor.RETRY;
    }
}
