package org.smsrelay.tools.process;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;

/** For files that a power cut must not lose or leave half written. */
public final class DurableFiles {

    private DurableFiles() {}

    /** As {@link Files#move}, but the content is on disk before the new name appears, and the name before this returns. */
    public static Path move(Path draft, Path target, CopyOption... options) throws IOException {
        sync(draft);
        Files.move(draft, target, options);
        sync(requireNonNull(target.toAbsolutePath().getParent()));
        return target;
    }

    private static void sync(Path fileOrFolder) throws IOException {
        try (var channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }
}
