package org.smsrelay.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import org.smsrelay.tools.UserError;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The root of the command line. */
@Command(
        name = "sms",
        description = "Runs SMS Relay, sends messages and shows what became of them.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            CommandLine.HelpCommand.class,
        })
public final class Sms {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Sms())
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                // A text such as "@everyone" is not the name of a file of arguments.
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Sms::report)
                .execute(args));
    }

    private static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof UserError)) {
            throw failure;
        }
        command.getErr().println(Text.printable(String.valueOf(failure.getMessage())));
        return 1;
    }
}
