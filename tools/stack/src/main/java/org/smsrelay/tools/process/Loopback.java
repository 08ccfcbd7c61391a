package org.smsrelay.tools.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** TCP ports on this machine's loopback address. */
public final class Loopback {

    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    public static String url(int port) {
        return "http://" + HOST + ":" + port;
    }

    public static boolean isFree(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    public static boolean accepts(int port) {
        return Host.LOCAL.accepts(port);
    }

    public static int anyFreePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
