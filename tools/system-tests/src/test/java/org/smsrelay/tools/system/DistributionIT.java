package org.smsrelay.tools.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smsrelay.tools.stack.Launcher;
import org.smsrelay.tools.stack.Project;

class DistributionIT {
    @Test
    void theArchiveHoldsAllThatItNeedsAndRunsOutsideTheCheckout(@TempDir Path temporary) throws IOException {
        var root = Files.createDirectory(temporary.resolve("with a space"));
        Run.of(new ProcessBuilder("tar", "-xzf", System.getProperty("sms.archive"), "--strip-components=1")
                        .directory(root.toFile()))
                .orFail();
        var project = new Project(root);

        assertThat(Stream.of("LICENSE", "README.zh-CN.md", "docs/going-live.md", "deploy/systemd/sms-relay.service"))
                .allSatisfy(file -> assertThat(root.resolve(file)).isRegularFile());
        assertThat(Files.exists(project.apk())).isEqualTo(Files.exists(new Project(Launcher.project()).apk()));
        for (var module : List.of("sms-api", "sms-dispatcher", "sms-phone-bridge", "cli", "sandbox")) {
            try (var jar = new JarFile(project.jar(module).toFile())) {
                assertThat(jar.getManifest()
                                .getMainAttributes()
                                .getValue("Class-Path")
                                .split(" "))
                        .allSatisfy(library -> assertThat(project.jar(module).resolveSibling(library))
                                .isRegularFile());
            }
        }

        var down = new ProcessBuilder(root.resolve("sms").toString(), "down");
        down.environment().remove("SMS_HOME");
        down.environment().put("JAVA_HOME", System.getProperty("java.home"));
        assertThat(Run.of(down).orFail()).contains("Nothing is running in", "with a space/.sms");
        assertThat(Run.of(down.command(root.resolve("sms").toString(), "chaos")).output())
                .contains("need a checkout");
        var version = Run.of(down.command(root.resolve("sms").toString(), "--version"))
                .orFail()
                .strip();
        assertThat(System.getProperty("sms.archive")).endsWith(version.replace("SMS Relay ", "sms-relay-") + ".tar.gz");
    }
}
