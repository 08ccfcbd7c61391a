package org.smsrelay.tools.process;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;

/**
 * Where a server runs: on this machine's loopback address, or in a network namespace.
 *
 * @param entry a command that replaces itself with its arguments there
 */
public record Host(String address, List<String> entry) {

    public static final Host LOCAL = new Host(Loopback.HOST, List.of());

    private static final int CONNECT_MILLIS = 2000;

    /** Makes the command run there. */
    public ProcessBuilder run(ProcessBuilder command) {
        command.command().addAll(0, entry);
        return command;
    }

    public boolean accepts(int port) {
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }
}
