package org.smsrelay.tools.backup;

import static java.util.Objects.requireNonNull;
import static org.smsrelay.tools.Words.tr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Home;
import org.smsrelay.tools.stack.RunMode;

/**
 * The files of a home that a backup holds. The servers' addresses, passwords and volume names stay behind, so that a restored home
 * never reaches the old servers by itself.
 */
record HomeFiles(Home home, RunMode mode) {

    private static final String FOLDER = "home/";

    void saveTo(BackupWriter backup) throws IOException {
        var names = Stream.concat(
                        Stream.of("sms.yml"),
                        Stream.of("state", "app", "plugins").flatMap(this::namesIn))
                .filter(name -> belongs(name) && Files.isRegularFile(home.root().resolve(name)))
                .toList();
        for (String name : names) {
            backup.add(FOLDER + name, out -> Files.copy(home.root().resolve(name), out));
        }
    }

    void restoreFrom(BackupReader backup) throws IOException {
        for (String name : backup.namesIn(FOLDER)) {
            if (!belongs(name)) {
                throw new UserError(tr("The backup holds %s, which belongs in no SMS_HOME.", name));
            }
            Path file = home.root().resolve(name);
            home.folder(requireNonNull(file.getParent()).toString());
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            try (var in = backup.read(FOLDER + name);
                    var out = Files.newOutputStream(file, StandardOpenOption.SYNC)) {
                in.transferTo(out);
            }
        }
    }

    /** A mode's remembered URLs have capitals in their names, and its secrets have none. */
    private boolean belongs(String name) {
        return Pattern.matches(
                "sms\\.yml|state/(port|%s-[a-z-]+)|app/signing-key\\.p12|plugins/[^/]+\\.jar".formatted(mode.label()),
                name);
    }

    private Stream<String> namesIn(String folder) {
        return Stream.ofNullable(home.root().resolve(folder).toFile().list())
                .flatMap(Stream::of)
                .sorted()
                .map(name -> folder + "/" + name);
    }
}
