package org.smsrelay.phone.gateway;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.smsrelay.phone.engine.Bridge;
import org.smsrelay.phone.engine.Pairing;
import org.smsrelay.phone.engine.Poll;
import org.smsrelay.phone.engine.Result;
import org.smsrelay.phone.engine.Task;

/** The app with its server in memory. */
public final class ScriptedApp extends GatewayApp implements Bridge {
    public final BlockingQueue<Task> offers = new LinkedBlockingQueue<>();
    final List<Poll> polls = new CopyOnWriteArrayList<>();
    final List<Result> reported = new CopyOnWriteArrayList<>();
    volatile IOException failure;

    @Override
    Bridge bridge(Pairing pairing) {
        return this;
    }

    @Override
    public List<Task> poll(Poll poll) throws IOException {
        failIfAsked();
        var tasks = new ArrayList<Task>();
        offers.drainTo(tasks, poll.capacity() + poll.otpCapacity());
        polls.add(poll);
        return tasks;
    }

    @Override
    public void report(List<Result> results) throws IOException {
        failIfAsked();
        reported.addAll(results);
    }

    @Override
    public void close() {}

    private void failIfAsked() throws IOException {
        var now = failure;
        if (now != null) {
            throw now;
        }
    }
}
