package org.smsrelay.tools.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Clock;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.smsrelay.tools.chaos.Drill;
import org.smsrelay.tools.chaos.PrivateNetwork;
import org.smsrelay.tools.install.Installer;
import org.smsrelay.tools.process.Ports;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "chaos",
        description = "Count lost and doubled messages under faults, on a throw-away system.",
        footer = {"", "It never touches your installation, and exits with 1 if a promise was broken."})
final class ChaosCommand implements Callable<Integer> {
    /** Leaves room, in what the sandbox remembers, for second attempts and unanswered requests. */
    private static final int MOST_MESSAGES = 200_000;

    private static final int MOST_FAULTS = 200;
    private static final int RATE = 100;
    private static final int RATE_IN_A_CLUSTER = 10;
    private static final int HIGHEST_RATE = 1000;

    @ParentCommand
    SmsCommand sms;

    @Spec
    CommandSpec spec;

    @Option(names = "--seed", description = "Draws the faults and the traffic (default: at random).")
    long seed = new SplittableRandom().nextInt(1_000_000);

    @Option(names = "--messages", description = "How many to send (default: ${DEFAULT-VALUE}).")
    int messages = 20_000;

    @Option(
            names = "--rate",
            description =
                    "The most messages a second (default: " + RATE + ", or " + RATE_IN_A_CLUSTER + " with --cluster).")
    @Nullable
    Integer rate;

    @Option(names = "--faults", description = "How many faults (default: ${DEFAULT-VALUE}).")
    int faults = 35;

    @Option(
            names = "--cluster",
            description =
                    "Use three RabbitMQ nodes and three MongoDB members, partition them, and lose one of each. Needs Linux.")
    boolean cluster;

    @Option(names = "--plant-double", description = "Send one message twice, to see that the judge notices.")
    boolean plantDouble;

    @Option(names = "--port", description = "Look for free ports from here up (default: ${DEFAULT-VALUE}).")
    int port = 19_080;

    @Option(names = "--keep", description = "Leave the throw-away folder, for its logs.")
    boolean keep;

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireWithin("--messages", messages, 1, MOST_MESSAGES);
        int perSecond = requireNonNullElse(rate, cluster ? RATE_IN_A_CLUSTER : RATE);
        requireWithin("--rate", perSecond, 1, HIGHEST_RATE);
        requireWithin("--faults", faults, 0, MOST_FAULTS);
        requireWithin("--port", port, 1024, 65_000);
        var out = spec.commandLine().getOut();
        var installer = Installer.forUser(sms.environment(), out::println);
        if (cluster && !PrivateNetwork.isEntered()) {
            return PrivateNetwork.rerunInside(installer);
        }
        var plan = new Drill.Plan(seed, messages, perSecond, faults, cluster, plantDouble, new Ports(port), keep);
        return Drill.run(plan, installer, out, Clock.systemUTC()) ? 0 : 1;
    }

    private void requireWithin(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ParameterException(
                    spec.commandLine(), "%s must be from %d to %d.".formatted(option, least, most));
        }
    }
}
