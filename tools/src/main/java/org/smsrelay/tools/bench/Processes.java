package org.smsrelay.tools.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Home;

/** What the system knows of running processes. */
final class Processes {
    private Processes() {}

    static Map<String, ProcessHandle> named(Home home, List<String> names) {
        var processes = new LinkedHashMap<String, ProcessHandle>();
        for (var name : names) {
            var daemon = home.daemon(name);
            processes.put(
                    name,
                    daemon.find()
                            .orElseThrow(() -> new UserError(
                                    name + " has ended.\n" + daemon.log().excerpt(0))));
        }
        return processes;
    }

    static double cpuSeconds(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1e3;
    }

    /** The sum of their resident sizes. */
    static double megabytes(Collection<ProcessHandle> processes) {
        return processes.stream()
                .mapToDouble(process -> kilobytes(process.pid() + "/status", "VmRSS") / 1024)
                .sum();
    }

    /** A size from a file under {@code /proc}. */
    static double kilobytes(String file, String field) {
        return Double.parseDouble(field(file, field).orElseThrow().replace(" kB", ""));
    }

    static Optional<String> field(String file, String field) {
        try (var lines = Files.lines(Path.of("/proc", file))) {
            return lines.filter(line -> line.startsWith(field))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
