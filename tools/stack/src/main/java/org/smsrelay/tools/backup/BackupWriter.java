package org.smsrelay.tools.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.smsrelay.tools.stack.RunMode;
import tools.jackson.databind.json.JsonMapper;

/** Streams entries into a backup, which is whole only after {@link #finish}. */
final class BackupWriter implements Closeable {

    private static final int BUFFER = 1 << 16;

    private final ZipOutputStream zip;
    private final Map<String, String> checksums = new LinkedHashMap<>();

    /** @param file exists, and is empty */
    BackupWriter(Path file) throws IOException {
        zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER));
        // The services are running on the same cores.
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry(BackupManifest.MARKER));
        zip.write(BackupManifest.VERSION.getBytes(UTF_8));
    }

    void add(String name, IOConsumer<OutputStream> content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        var digest = Checksums.sha256();
        var out = new BufferedOutputStream(new DigestOutputStream(zip, digest), BUFFER);
        content.accept(out);
        out.flush();
        checksums.put(name, Checksums.hex(digest));
    }

    /** Adds the manifest. The file is whole once it is closed. */
    void finish(RunMode mode, Instant beganAt, Instant endedAt) throws IOException {
        zip.putNextEntry(new ZipEntry(BackupManifest.ENTRY));
        zip.write(JsonMapper.shared().writeValueAsBytes(new BackupManifest(mode, beganAt, endedAt, checksums)));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
