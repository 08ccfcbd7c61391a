package org.smsrelay.tools.bench;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The processor time that some processes, and this one, use from now on. */
final class CpuMeter {
    private final Map<String, ProcessHandle> processes;
    private final Map<String, Double> before = new HashMap<>();

    /** @param own what this process does meanwhile */
    CpuMeter(Gateway gateway, String own) {
        processes = new LinkedHashMap<>(gateway.processes());
        processes.put(own, ProcessHandle.current());
        processes.forEach((name, process) -> before.put(name, Processes.cpuSeconds(process)));
    }

    String read() {
        return processes.entrySet().stream()
                .map(entry -> Report.text(
                        "%s %.1f",
                        entry.getKey(),
                        Processes.cpuSeconds(entry.getValue()) - before.getOrDefault(entry.getKey(), 0.0)))
                .collect(joining(", "));
    }
}
