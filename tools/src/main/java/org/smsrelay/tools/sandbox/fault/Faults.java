package org.smsrelay.tools.sandbox.fault;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.sandbox.http.BadRequest;
import org.smsrelay.tools.sandbox.http.Router;

/** The faults that are switched on. A call meets at most one: the newest that applies to it. */
public final class Faults {
    private static final int LIMIT = 1000;

    record Active(String id, @JsonUnwrapped Fault fault) {}

    private final List<String> channels;
    private final LinkedHashMap<String, Fault> faults = new LinkedHashMap<>();
    private long lastId;

    public Faults(List<String> channels) {
        this.channels = channels;
    }

    public void addTo(Router router) {
        router.on(
                "POST /faults",
                call -> call.json(201, add(call.body(Fault.class).checked(channels))));
        router.on("GET /faults", call -> call.json(200, Map.of("faults", list())));
        router.on("DELETE /faults", call -> {
            clear();
            call.noContent();
        });
        router.on("DELETE /faults/*", call -> {
            remove(call.lastSegment());
            call.noContent();
        });
    }

    /** The fault for a send call to these numbers, or {@link Fault#NONE}. This uses up one of its times. */
    public synchronized Fault take(String channel, Collection<String> numbers) {
        for (var entry : faults.reversed().entrySet()) {
            var fault = entry.getValue();
            if (fault.appliesTo(channel, numbers)) {
                faults.compute(entry.getKey(), (id, same) -> afterOneUse(fault));
                return fault;
            }
        }
        return Fault.NONE;
    }

    private static @Nullable Fault afterOneUse(Fault fault) {
        var times = fault.times();
        if (times == null) {
            return fault;
        }
        return times == 1 ? null : fault.withTimes(times - 1);
    }

    private synchronized Active add(Fault fault) {
        if (faults.size() >= LIMIT) {
            throw new BadRequest(409, LIMIT + " faults are on already; delete some");
        }
        var id = Long.toString(++lastId);
        faults.put(id, fault);
        return new Active(id, fault);
    }

    private synchronized List<Active> list() {
        return faults.entrySet().stream()
                .map(entry -> new Active(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** A fault may have used itself up, so an absent one is no error. */
    private synchronized void remove(String id) {
        faults.remove(id);
    }

    private synchronized void clear() {
        faults.clear();
    }
}
