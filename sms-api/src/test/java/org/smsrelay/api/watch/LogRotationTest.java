package org.smsrelay.api.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogRotationTest {
    @Test
    void aWriterGoesOnInItsFileAndOnlyThreeOlderOnesAreKept(@TempDir Path folder) throws IOException {
        var log = folder.resolve("api.log");
        try (var writer = Files.newOutputStream(log, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            for (var line : List.of("first", "second", "third", "fourth", "fifth", "6")) {
                writer.write(line.getBytes(UTF_8));
                LogRotation.rotateFull(folder, 5);
            }
        }

        assertThat(log).hasContent("6");
        assertThat(folder.resolve("api.log.1")).hasContent("fifth");
        assertThat(folder.resolve("api.log.3")).hasContent("third");
        assertThat(folder.toFile().list()).hasSize(4);
    }
}
