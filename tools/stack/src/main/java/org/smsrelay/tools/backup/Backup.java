package org.smsrelay.tools.backup;

import static java.util.Objects.requireNonNull;
import static org.smsrelay.tools.Words.tr;

import com.mongodb.MongoException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.process.DurableFiles;
import org.smsrelay.tools.process.Waiting;
import org.smsrelay.tools.server.DatabaseAdmin;
import org.smsrelay.tools.stack.Installation;

/** Saves a running installation. */
public record Backup(Installation installation, Clock clock, Consumer<String> warnings) {

    private static final Duration QUEUE_WAIT = Duration.ofSeconds(10);

    /** The file appears only once it is whole, on disk, and has been read back. Gives the number of events in it. */
    public long writeTo(Path file) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        // A temporary file is readable by its owner alone.
        Path part = Files.createTempFile(folder, "sms-backup", ".part");
        part.toFile().deleteOnExit();
        try {
            awaitQueuedRequests();
            new ErasureCopies(installation.home(), installation.mode()).keepBeside(file);
            long events = write(part);
            BackupReader.open(part).close();
            DurableFiles.move(part, file);
            return events;
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private long write(Path part) throws IOException {
        Instant beganAt = clock.instant();
        var admin = new DatabaseAdmin(installation.backends().mongodbUrl());
        try (var backup = new BackupWriter(part);
                var client = admin.connect()) {
            new HomeFiles(installation.home(), installation.mode()).saveTo(backup);
            long events = new DatabaseDump(admin.databaseIn(client)).saveTo(backup);
            backup.finish(installation.mode(), beganAt, clock.instant());
            return events;
        } catch (MongoException e) {
            throw new UserError(
                    tr(
                            "MongoDB could not be read (%s), so no backup was made. It has to be running: see ./sms doctor.",
                            e.getClass().getSimpleName()),
                    e);
        }
    }

    /** A request is in RabbitMQ alone until its first event. */
    private void awaitQueuedRequests() {
        ApiClient api = installation.api();
        try {
            if (!Waiting.until(QUEUE_WAIT, () -> queued(api) == 0)) {
                warnings.accept(tr(
                        "Up to %d messages are still in RabbitMQ's queues. Those with no event yet are not in the backup.",
                        queued(api)));
            }
        } catch (UserError silent) {
            warnings.accept(
                    tr("The API does not say what is in RabbitMQ's queues. Messages with no event yet are not in"
                            + " the backup."));
        }
    }

    private static long queued(ApiClient api) {
        return api.get("/v1/status")
                .path("queues")
                .propertyStream()
                .filter(queue ->
                        queue.getKey().startsWith("sms.send.") || queue.getKey().equals("sms.inbox"))
                .mapToLong(queue -> queue.getValue().asLong())
                .sum();
    }
}
