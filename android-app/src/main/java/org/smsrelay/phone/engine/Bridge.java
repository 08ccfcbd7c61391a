package org.smsrelay.phone.engine;

import java.io.IOException;
import java.util.List;

/** The server, as the phone sees it. A poll and a report may run at the same time. */
public interface Bridge {
    int MAX_RESULTS = 100;

    List<Task> poll(Poll poll) throws IOException;

    /** Returns once the server has applied the results, at most {@link #MAX_RESULTS}, in order. */
    void report(List<Result> results) throws IOException;

    /** Makes the calls in progress, and all later ones, fail. */
    void close();
}
