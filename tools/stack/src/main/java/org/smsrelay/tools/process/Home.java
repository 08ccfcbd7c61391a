package org.smsrelay.tools.process;

import static org.smsrelay.tools.Words.tr;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.smsrelay.tools.UserError;

/** The folder {@code SMS_HOME}: the data, logs, pid files and secrets of one installation. */
public final class Home {

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path root;

    public Home(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    public static Home of(Map<String, String> environment) {
        return new Home(Path.of(environment.getOrDefault("SMS_HOME", ".sms")));
    }

    public Path root() {
        return root;
    }

    /** A folder that only its owner can enter, made if absent. */
    public Path folder(String name) {
        try {
            return Files.createDirectories(
                            root.resolve(name),
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                    .toRealPath();
        } catch (IOException e) {
            throw new UserError(tr(
                    "Cannot make the folder %s: set SMS_HOME to a folder that you may write to.", root.resolve(name)));
        }
    }

    /** Replaces a file in one step, with mode 600. A power cut must not lose a secret that is in use. */
    public Path write(String name, String content) {
        try {
            var draft = Files.writeString(Files.createTempFile(folder("run"), "draft", null), content);
            return DurableFiles.move(draft, root.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Daemon daemon(String name) {
        return new Daemon(name, folder("run"), folder("logs"));
    }

    /** Those that have a pid file. */
    List<Daemon> daemons() {
        return Stream.ofNullable(root.resolve("run").toFile().list())
                .flatMap(Stream::of)
                .filter(file -> file.endsWith(".pid"))
                .map(file -> daemon(FilenameUtils.getBaseName(file)))
                .toList();
    }

    /** Runs the work while no other {@code up} or {@code down} does. */
    public <T> T exclusively(Supplier<T> work) {
        return FolderLock.holding(folder("run").resolve("lock"), work);
    }

    public Optional<String> recall(String name) {
        var file = root.resolve("state").resolve(name);
        try {
            return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void remember(String name, String value) {
        folder("state");
        write("state/" + name, value + "\n");
    }

    /** 160 random bits in hex, which need no escaping anywhere. They are drawn on first use and then kept. */
    public synchronized String secret(String name) {
        return recall(name).orElseGet(() -> {
            var bits = new byte[20];
            RANDOM.nextBytes(bits);
            var secret = HexFormat.of().formatHex(bits);
            remember(name, secret);
            return secret;
        });
    }
}
