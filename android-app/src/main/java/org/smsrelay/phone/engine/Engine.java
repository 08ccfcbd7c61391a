package org.smsrelay.phone.engine;

import java.io.IOException;
import java.time.Clock;
import java.util.function.Consumer;

/**
 * A gateway phone: it polls for tasks, sends them at a safe pace and reports what became of them.
 *
 * <p>The three jobs are separate steps, so that a waiting poll delays neither a send nor a report. Either call
 * {@link #start}, or drive {@link #poll}, {@link #send} and {@link #report} by hand; each returns the milliseconds
 * until it may have more to do. A journal serves one engine at a time.
 */
public final class Engine implements AutoCloseable {
    private final Bridge bridge;
    private final Loop loop;
    private final Sender sender;
    private final Poller poller;
    private final Reporter reporter;

    /** The wall clock only dates journal entries, so that the budget survives a restart. */
    public Engine(
            Settings settings,
            Bridge bridge,
            Radio radio,
            Device device,
            Journal journal,
            MonotonicClock clock,
            Clock wallClock) {
        this.bridge = bridge;
        loop = new Loop(settings.pollInterval());
        var ledger = new Ledger(journal, wallClock, loop::wake);
        ledger.recover();
        sender = new Sender(settings, radio, device, ledger, new Pacer(settings, clock, journal, wallClock), clock);
        poller = new Poller(settings, journal.installationId(), bridge, device, sender, clock, loop::wake);
        reporter = new Reporter(bridge, ledger);
    }

    /** Runs until {@link #close}. A step that throws is passed to {@code onError} and tried again. */
    public void start(Consumer<Exception> onError) {
        loop.start("phone-poll", this::poll, onError);
        loop.start("phone-send", this::send, onError);
        loop.start("phone-report", this::report, onError);
    }

    public long poll() throws IOException {
        return poller.step();
    }

    public long send() {
        return sender.step();
    }

    public long report() throws IOException {
        return reporter.step();
    }

    /** Takes the radio's news, on any thread and however late, also about a task of an earlier run. */
    public void onRadioResult(Result result) {
        sender.onResult(result);
    }

    @Override
    public void close() {
        loop.stop(bridge::close);
    }
}
