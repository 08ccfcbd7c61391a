package org.smsrelay.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.smsrelay.tools.Words.tr;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.smsrelay.tools.UserError;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Unmatched;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root of the command line. */
@Command(
        name = "sms",
        description = "Runs SMS Relay, sends messages and shows what became of them.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = SmsCommand.Version.class,
        subcommands = {
            UpCommand.class,
            DownCommand.class,
            SendCommand.class,
            BatchCommand.class,
            ShowCommand.class,
            ListCommand.class,
            RepliesCommand.class,
            CancelCommand.class,
            RescheduleCommand.class,
            ResendCommand.class,
            ResolveCommand.class,
            StatusCommand.class,
            SwitchCommand.Platform.class,
            SwitchCommand.Fallback.class,
            PlatformsCommand.class,
            RoutesCommand.class,
            PricesCommand.class,
            ReconcileCommand.class,
            DrillCommand.class,
            TeamsCommand.class,
            ApprovalsCommand.class,
            UsageCommand.class,
            VerificationsCommand.class,
            KeysCommand.class,
            PeopleCommand.class,
            TemplatesCommand.class,
            PhonesCommand.class,
            ApkCommand.class,
            WebhooksCommand.class,
            ParkedCommand.class,
            PublishersCommand.class,
            DoctorCommand.class,
            EraseCommand.class,
            ArchiveCommand.class,
            BackupCommand.class,
            RestoreBackupCommand.class,
        })
public final class SmsCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version of SMS Relay.")
    boolean version;

    private final Map<String, String> environment;

    private SmsCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] args) {
        var out = new PrintWriter(System.out, true, UTF_8);
        var err = new PrintWriter(System.err, true, UTF_8);
        System.exit(run(System.getenv(), out, err, args));
    }

    /** Runs one command and returns its exit code. */
    public static int run(Map<String, String> environment, PrintWriter out, PrintWriter err, String... args) {
        // Java puts this character for bytes that the locale cannot decode; it must not reach a recipient.
        if (Stream.of(args).anyMatch(argument -> argument.contains("\ufffd"))) {
            err.println(tr("An argument is not valid text in this locale; use a UTF-8 one, such as LC_ALL=C.UTF-8."));
            return ExitCode.USAGE;
        }
        return TranslatedHelp.of(commandLine(environment))
                .setOut(out)
                .setErr(err)
                // A text such as "@everyone" is not the name of a file of arguments.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(SmsCommand::reportMisuse)
                .setExecutionExceptionHandler(SmsCommand::report)
                .execute(args);
    }

    /** Every command, ready to parse arguments. */
    public static CommandLine commandLine(Map<String, String> environment) {
        return new CommandLine(new SmsCommand(environment))
                .addSubcommand("bench", fromTheLab("BenchCommand"))
                .addSubcommand("chaos", fromTheLab("ChaosCommand"));
    }

    /** The lab depends on this module and is not in the archive, so its commands are found by name. */
    private static Class<?> fromTheLab(String command) {
        try {
            return Class.forName(SmsCommand.class.getPackageName() + "." + command);
        } catch (ClassNotFoundException notShipped) {
            return NeedsCheckout.class;
        }
    }

    @Command(description = "Needs a checkout of the sources.")
    static final class NeedsCheckout implements Runnable {
        /** Takes any arguments, so that the real command's options get the same answer. */
        @Unmatched
        List<String> ignored = new ArrayList<>();

        @Override
        public void run() {
            throw new UserError(tr("The benchmark and the fault drill need a checkout of the sources."));
        }
    }

    /** Reads the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"SMS Relay " + SmsCommand.class.getPackage().getImplementationVersion()};
        }
    }

    Map<String, String> environment() {
        return environment;
    }

    private static int reportMisuse(ParameterException misuse, String[] args) {
        var command = misuse.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
        } else {
            command.getErr().println(Text.printable(TranslatedHelp.complaint(misuse)));
            UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
            command.getErr()
                    .printf(tr("See ./%s --help.%n"), command.getCommandSpec().qualifiedName());
        }
        return ExitCode.USAGE;
    }

    private static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof UserError)) {
            throw failure;
        }
        // A process that failed to start is quoted on further lines.
        String.valueOf(failure.getMessage()).lines().map(Text::printable).forEach(command.getErr()::println);
        return 1;
    }
}
