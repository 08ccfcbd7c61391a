package org.smsrelay.phone.gateway;

import android.os.SystemClock;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.engine.Result;
import org.smsrelay.phone.engine.Settings;

/** Follows the latest test SMS. */
final class Trial {
    private TestState state = TestState.NONE;
    private @Nullable String id;
    private long deadline;

    synchronized TestState state() {
        return state == TestState.SENDING && SystemClock.elapsedRealtime() >= deadline ? TestState.UNKNOWN : state;
    }

    synchronized void begin() {
        state = TestState.SENDING;
        id = null;
        deadline = SystemClock.elapsedRealtime() + Settings.LIVE.radioTimeout().toMillis();
    }

    synchronized void refuse(TestState why) {
        state = why;
    }

    synchronized void await(String taskId) {
        id = taskId;
    }

    synchronized void onResult(Result result) {
        if (result.id().equals(id)) {
            state = switch (result.outcome()) {
                case SENT, DELIVERED -> TestState.SENT;
                case FAILED, NOT_SENT -> TestState.FAILED;
                case UNKNOWN -> TestState.UNKNOWN;
            };
        }
    }
}
