package org.smsrelay.phone.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpBridgeTest {
    private static final Poll POLL = new Poll("i", 1, 0, 30, "live", 60, new Device.Status(null, null, null, null));

    private HttpServer server;
    private HttpBridge bridge;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
        bridge = new HttpBridge(
                new Pairing(URI.create("http://localhost:" + server.getAddress().getPort() + "/"), "token", null));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 401, 503})
    void aRefusalNamesItsStatus(int status) {
        answer(status, "{}");

        assertThatThrownBy(() -> bridge.poll(POLL)).hasMessage("The bridge answered " + status + " to /phone/v1/poll");
    }

    @Test
    void anUnreadableAnswerIsNotQuoted() {
        answer(200, "{\"tasks\":[{\"to\":\"+8613800138000");

        assertThatThrownBy(() -> bridge.poll(POLL))
                .isInstanceOf(IOException.class)
                .hasMessageNotContaining("138")
                .hasNoCause();
    }

    @Test
    void closingEndsAWaitingPoll() {
        server.createContext("/", exchange -> bridge.close());

        assertThatThrownBy(() -> bridge.poll(POLL))
                .isInstanceOf(IOException.class)
                .hasMessageNotContaining("timed out");
    }

    private void answer(int status, String body) {
        server.createContext("/phone/v1/poll", exchange -> {
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
    }
}
