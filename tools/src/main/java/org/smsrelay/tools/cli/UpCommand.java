package org.smsrelay.tools.cli;

import org.smsrelay.tools.stack.Launcher;
import org.smsrelay.tools.stack.Mode;
import org.smsrelay.tools.stack.Welcome;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "up",
        description = "Start whatever is not running, with a simulated platform and phone.",
        footer = {
            "",
            "SMS_HOME holds the data (default .sms), and SMS_PORT is the first of ten ports",
            "(default 8080). SMS_AMQP_URL and SMS_MONGODB_URL name servers of your own."
        })
final class UpCommand implements Runnable {
    @ParentCommand
    Sms sms;

    @Spec
    CommandSpec spec;

    @Option(names = "--live", description = "Send real messages: no simulator and no sample.")
    boolean live;

    @Override
    public void run() {
        var out = spec.commandLine().getOut();
        var installation = new Launcher(sms.environment(), out::println).up(live ? Mode.LIVE : Mode.SANDBOX);
        new Welcome(installation, out).print(sample -> Timeline.print(sample, out));
    }
}
