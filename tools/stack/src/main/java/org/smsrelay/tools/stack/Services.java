package org.smsrelay.tools.stack;

import static org.smsrelay.tools.Words.tr;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.process.Daemon;
import org.smsrelay.tools.process.Home;
import org.smsrelay.tools.process.Http;
import org.smsrelay.tools.process.Ports;
import org.smsrelay.tools.process.Waiting;

/** Starts and stops the Java processes of an installation. */
public final class Services {

    private static final String TRIM_INTERVAL = "TrimNativeHeapInterval";

    private final Path project;
    private final Installation installation;
    private final Consumer<String> progress;

    /** @param project the unpacked archive, or the checkout whose modules have been built */
    public Services(Path project, Installation installation, Consumer<String> progress) {
        this.project = project;
        this.installation = installation;
        this.progress = progress;
    }

    public static Daemon daemon(Home home, Service service) {
        return home.daemon(service.label);
    }

    static boolean anyRunning(Home home) {
        return Stream.of(Service.values())
                .anyMatch(service -> daemon(home, service).isRunning());
    }

    static boolean allRunning(Home home, RunMode mode) {
        return Service.of(mode).stream()
                .allMatch(service -> daemon(home, service).isRunning());
    }

    static void requireFreePorts(Home home, Ports ports, RunMode mode) {
        for (var service : Service.of(mode)) {
            if (!daemon(home, service).isRunning()) {
                ports.requireFree(service.port);
                ports.requireFree(service.managementPort);
            }
        }
    }

    /** The sandbox goes last, because the dispatcher's calls in flight need its answers. */
    public static void stopAll(Home home) {
        Waiting.forAll(Service.of(RunMode.LIVE).stream()
                .<Runnable>map(service -> daemon(home, service)::stop)
                .toList());
        daemon(home, Service.SANDBOX).stop();
    }

    /**
     * Starts those that are not running, and returns once all are ready.
     *
     * @param environment the user's variables, of which {@code SMS_JAVA_OPTS} adds to the JVM's flags
     */
    public void start(List<Service> services, Map<String, String> environment) {
        // A dispatcher that has messages waiting calls the platform at once.
        if (services.contains(Service.SANDBOX)) {
            start(Service.SANDBOX, environment);
        }
        Waiting.forAll(services.stream()
                .filter(service -> service != Service.SANDBOX)
                .<Runnable>map(service -> () -> start(service, environment))
                .toList());
    }

    private void start(Service service, Map<String, String> environment) {
        var daemon = daemon(installation.home(), service);

        if (daemon.isRunning()) {
            daemon.awaitReady(() -> isReady(service, installation.ports()));
            return;
        }
        progress.accept(tr("Starting %s", service.label));
        launch(daemon, service, copyJars(service).toString(), installation.ports(), environment);
    }

    /** Readies a service for {@link #startCopy} without starting it. */
    public void install(Service service) {
        copyJars(service);
    }

    public Daemon copy(Service service, Ports ports) {
        return installation.home().daemon(service.label + "-" + ports.of(service.port));
    }

    /** Starts a copy of a service that has been installed or started before, on these ports. The caller stops it. */
    public Daemon startCopy(Service service, Ports ports, Map<String, String> environment) {
        var daemon = copy(service, ports);
        launch(
                daemon,
                service,
                installation
                        .home()
                        .folder("lib/" + service.label)
                        .resolve(service.module + ".jar")
                        .toString(),
                ports,
                environment);
        return daemon;
    }

    private void launch(Daemon daemon, Service service, String jar, Ports ports, Map<String, String> environment) {
        var command = new ProcessBuilder(java(service, jar, environment))
                .directory(installation.home().root().toFile());
        command.environment().clear();
        command.environment().putAll(ServiceEnvironment.of(service, installation, ports, environment));

        daemon.start(command, jar, () -> isReady(service, ports));
    }

    private static boolean isReady(Service service, Ports ports) {
        return Http.succeeds(Http.request(service.readinessUrl(ports)));
    }

    private List<String> java(Service service, String jar, Map<String, String> environment) {
        // In a smaller young generation, the messages that a dispatcher has in hand outlive it and are copied again and
        // again.
        int young = switch (service) {
            case DISPATCHER -> 96;
            case API, SANDBOX -> 48;
            case PHONE_BRIDGE -> 16;
        };
        var java = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xms" + (young + 48) + "m",
                "-Xmn" + young + "m",
                "-Xmx256m",
                // What lives for a few seconds should die young, since a full collection stops a service for 0.2 s.
                "-XX:SurvivorRatio=5",
                "-XX:TargetSurvivorRatio=90",
                "-XX:+ExitOnOutOfMemoryError",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8"));
        if (canTrimNativeHeap()) {
            // Otherwise glibc keeps what the compiler has freed, which is some 20 MB a service.
            java.add("-XX:" + TRIM_INTERVAL + "=5000");
        }
        if (installation.mode() == RunMode.SANDBOX) {
            // A rehearsal gains more from a quick start than from the optimizing compiler.
            java.add("-XX:TieredStopAtLevel=1");
        }
        Stream.of(environment.getOrDefault("SMS_JAVA_OPTS", "").split("\\s+", -1))
                .filter(flag -> !flag.isEmpty())
                .forEach(java::add);
        var classPath = service == Service.DISPATCHER
                ? jar
                        + File.pathSeparator
                        + installation.home().folder("plugins").resolve("*")
                : jar;
        java.addAll(List.of("-cp", classPath, service.mainClass));
        return java;
    }

    /** The services run on this same Java. The first updates of 21 lack the flag, and refuse to start with it. */
    private static boolean canTrimNativeHeap() {
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(TRIM_INTERVAL);
            return "Linux".equals(System.getProperty("os.name"));
        } catch (IllegalArgumentException unknown) {
            return false;
        }
    }

    /** A service runs from a copy of its jars, so that a build can replace the originals meanwhile. */
    private Path copyJars(Service service) {
        var jar = new Project(project).jar(service.module);
        if (!Files.exists(jar)) {
            throw new UserError(tr("%s is missing: build it with ./mvnw -Dquick -DskipTests package.", jar));
        }
        var copy = installation.home().folder("lib/" + service.label);
        try (var opened = new JarFile(jar.toFile())) {
            FileUtils.cleanDirectory(copy.toFile());
            Files.createDirectory(copy.resolve("lib"));
            for (var library : opened.getManifest()
                    .getMainAttributes()
                    .getValue("Class-Path")
                    .split(" ", -1)) {
                Files.copy(jar.resolveSibling(library), copy.resolve(library));
            }
            return Files.copy(jar, copy.resolve(jar.getFileName()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
