package org.smsrelay.tools.stack;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.smsrelay.tools.server.Given;

/** {@code SMS_HOME/env}, which tells the CLI and the user's scripts where everything is. */
public final class EnvFile {

    private static final Pattern SPECIAL_TO_A_SHELL = Pattern.compile("[&;|<>()$`'\" \\\\]");

    private EnvFile() {}

    public static Path write(Installation installation) {
        var backends = installation.backends();
        var lines = Stream.of(
                        Map.entry("SMS_URL", installation.url(Service.API)),
                        Map.entry("SMS_API_KEY", installation.adminKey()),
                        Map.entry("SMS_BRIDGE_URL", installation.url(Service.PHONE_BRIDGE)),
                        Map.entry(Given.AMQP_URL, backends.amqpUrl()),
                        Map.entry(Given.RABBITMQ_UI_URL, backends.rabbitmqUiUrl()),
                        Map.entry(Given.MONGODB_URL, backends.mongodbUrl()),
                        Map.entry(
                                "SMS_SANDBOX_URL",
                                installation.mode() == Mode.SANDBOX ? installation.url(Service.SANDBOX) : ""))
                .filter(variable -> !variable.getValue().isEmpty())
                .map(variable -> variable.getKey() + "=" + escaped(variable.getValue()) + "\n");
        return installation.home().write("env", lines.collect(joining()));
    }

    /** A replica set's URL holds {@code &}. Both a shell and {@code Properties} take the backslash off again. */
    private static String escaped(String value) {
        return SPECIAL_TO_A_SHELL.matcher(value).replaceAll("\\\\$0");
    }
}
