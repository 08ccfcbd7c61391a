package org.smsrelay.dispatcher.platform.aliyun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.smsrelay.common.lifecycle.Outcome;
import org.smsrelay.common.lifecycle.Outcome.Accepted;
import org.smsrelay.common.lifecycle.Outcome.ChannelFailure;
import org.smsrelay.common.lifecycle.Outcome.NotAllowed;
import org.smsrelay.common.lifecycle.Outcome.Scope;
import org.smsrelay.common.lifecycle.Outcome.TryLater;
import org.smsrelay.common.lifecycle.Outcome.Unknown;
import org.smsrelay.common.lifecycle.Outcome.Unreachable;
import org.smsrelay.common.lifecycle.Receipt;
import org.smsrelay.common.message.PlatformTemplate;
import org.smsrelay.dispatcher.platform.Lookup;
import org.smsrelay.dispatcher.platform.Platform;
import org.smsrelay.dispatcher.platform.Submission;
import org.smsrelay.tools.client.ApiClient;
import org.smsrelay.tools.sandbox.Sandbox;
import tools.jackson.databind.JsonNode;

/** The adapter and Aliyun's real SDK, against the simulator. */
class AliyunPlatformTest {
    private static final String KEY = "test-key";
    private static final String SECRET = "test-secret";
    private static final String TO = "+8613800138000";
    private static final Duration PATIENT = Duration.ofSeconds(30);

    private final Clock clock = Clock.systemUTC();

    @TempDir
    Path data;

    private Sandbox sandbox;
    private Platform aliyun;

    @BeforeEach
    void startTheSimulator() throws IOException {
        sandbox = Sandbox.start(loopback(0), KEY, SECRET, data, clock);
        aliyun = platform(sandbox.url(), SECRET, PATIENT);
    }

    @AfterEach
    void stopTheSimulator() {
        sandbox.close();
    }

    @Test
    void anAcceptedMessageArrivesAsWrittenAndGetsItsReceipt() {
        var awkward = "课 a+b&c=\"*~\\%20😀";
        var accepted = (Accepted) aliyun.send(submission("m-1", TO, awkward));

        var message = received(TO).at("/messages/0");
        assertThat(message.path("text").asString()).startsWith("【星光教育】验证码" + awkward);
        assertThat(message.path("outId").asString()).isEqualTo("m-1");
        assertThat(aliyun.query(new Lookup("m-1", TO, clock.instant(), accepted.receiptId())))
                .contains(new Receipt.Delivered("DELIVERED"));
    }

    @Test
    void theEndpointMayHaveAPath() {
        assertThat(send(platform(sandbox.url().resolve("/aliyun/"), SECRET, PATIENT)))
                .isInstanceOf(Accepted.class);
        assertThat(send(platform(sandbox.url().resolve("/elsewhere"), SECRET, PATIENT)))
                .isNotInstanceOf(Accepted.class);
    }

    @ParameterizedTest
    @CsvSource({"+85251234567", "+13865550123"})
    void aNumberAbroadIsNotMistakenForAMainlandOne(String to) {
        assertThat(aliyun.send(submission("m-1", to, "1"))).isInstanceOf(Accepted.class);
        assertThat(received("").at("/messages/0/to").asString()).isEqualTo(to);
    }

    static Stream<Outcome.Failure> refusals() {
        return Stream.of(
                new TryLater("Throttling.User", true),
                new ChannelFailure("isv.AMOUNT_NOT_ENOUGH", Scope.PLATFORM),
                new ChannelFailure("isv.SMS_SIGNATURE_ILLEGAL", Scope.SIGNATURE),
                new ChannelFailure("isv.SMS_TEMPLATE_ILLEGAL", Scope.TEMPLATE),
                new ChannelFailure("isv.PARAM_LENGTH_LIMIT", Scope.MESSAGE),
                new Unreachable("isv.MOBILE_NUMBER_ILLEGAL"),
                new NotAllowed("isv.BUSINESS_LIMIT_CONTROL"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aRefusalMeansWhatTheTableSays(Outcome.Failure expected) {
        fault(Map.of("code", expected.code()));
        assertThat(send(aliyun)).isEqualTo(expected);
        assertThat(received(TO).path("calls").asInt()).isOne();
    }

    @Test
    void throttlingIsToldApartFromOtherDelays() {
        fault(Map.of("throttle", true));
        assertThat(send(aliyun))
                .isInstanceOfSatisfying(
                        TryLater.class, later -> assertThat(later.throttled()).isTrue());
    }

    @Test
    void aWrongSecretBreaksTheWholePlatform() {
        assertThat(send(platform(sandbox.url(), "wrong", PATIENT)))
                .isEqualTo(new ChannelFailure("SignatureDoesNotMatch", Scope.PLATFORM));
    }

    @Test
    void aRefusedConnectionMayBeTriedAgain() {
        sandbox.close();
        assertThat(send(aliyun)).isEqualTo(new TryLater("CONNECTION_REFUSED", false));
        assertThat(aliyun.query(lookup("m-1"))).isEmpty();
    }

    @Test
    void aConnectionThatTheServerClosedIsNotUsedAgain() throws IOException {
        send(aliyun);
        var port = sandbox.url().getPort();
        sandbox.close();
        sandbox = Sandbox.start(loopback(port), KEY, SECRET, data, clock);
        assertThat(send(aliyun)).isInstanceOf(Accepted.class);
    }

    @Test
    void aHangIsUnknown() {
        fault(Map.of("hang", true));
        assertThat(send(platform(sandbox.url(), SECRET, Duration.ofMillis(500))))
                .isEqualTo(new Unknown("READ_TIMEOUT"));
    }

    @Test
    void aDroppedConnectionIsUnknownIsNotRepeatedAndIsSettledByOutId() {
        fault(Map.of("drop", true));
        assertThat(send(aliyun)).isEqualTo(new Unknown("CONNECTION_LOST"));
        assertThat(received(TO).path("calls").asInt()).isOne();
        assertThat(aliyun.query(lookup("m-1"))).contains(new Receipt.Delivered("DELIVERED"));
        assertThat(aliyun.query(lookup("m-2"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"503, ServiceUnavailable", "500, isv.AMOUNT_NOT_ENOUGH"})
    void aServerErrorIsUnknownWhateverItsCode(int status, String code) {
        fault(Map.of("httpStatus", status, "code", code));
        assertThat(send(aliyun)).isEqualTo(new Unknown(code));
    }

    @Test
    void anUnlistedCodeIsUnknownUnlessTheGatewayRefused() {
        fault(Map.of("code", "isv.SOMETHING_NEW"));
        assertThat(send(aliyun)).isEqualTo(new Unknown("isv.SOMETHING_NEW"));
        fault(Map.of("code", "SomethingNew", "httpStatus", 400));
        assertThat(send(aliyun)).isEqualTo(new ChannelFailure("SomethingNew", Scope.MESSAGE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | ''
            200 | {}
            200 | <html>Sign in</html>
            200 | {"Code": "OK", "BizId": "unterminated
            400 | {"Code": "unterminated
            400 | {"Code": "bad.13800138000"}
            502 | <html>Bad gateway</html>
            """)
    void anUnreadableAnswerIsUnknown(int status, String body) throws IOException {
        var server = serve(() -> body, status);
        try {
            assertThat(send(platform(urlOf(server), SECRET, PATIENT)))
                    .isEqualTo(new Unknown("UNREADABLE_HTTP_" + status));
        } finally {
            server.stop(0);
        }
    }

    @Test
    void threeHundredWorkersCanBeInACallAtOnce() throws Exception {
        var workers = 300;
        var everyoneHasCalled = new CyclicBarrier(workers);
        var server = serve(
                () -> {
                    everyoneHasCalled.await(PATIENT.toSeconds(), TimeUnit.SECONDS);
                    return "{\"Code\": \"OK\", \"BizId\": \"1^0\"}";
                },
                200);
        var platform = platform(urlOf(server), SECRET, PATIENT);
        try (var threads = Executors.newFixedThreadPool(workers)) {
            var calls = IntStream.range(0, workers)
                    .mapToObj(worker -> threads.submit(() -> send(platform)))
                    .toList();
            for (var call : calls) {
                assertThat(call.get()).isEqualTo(new Accepted("1^0"));
            }
        } finally {
            server.stop(0);
        }
    }

    static Stream<Map.Entry<String, Receipt>> reports() {
        return Stream.of(
                Map.entry("none", new Receipt.Pending()),
                Map.entry("MK:0001", new Receipt.Failed(new Unreachable("MK:0001"))),
                Map.entry("USER_REJECT", new Receipt.Failed(new NotAllowed("USER_REJECT"))),
                Map.entry("IS_CLOSE", new Receipt.Failed(new TryLater("IS_CLOSE", false))),
                Map.entry("NO_ROUTE", new Receipt.Failed(new ChannelFailure("NO_ROUTE", Scope.PLATFORM))),
                Map.entry("XX:0042", new Receipt.Failed(new ChannelFailure("XX:0042", Scope.MESSAGE))),
                Map.entry("MC:0151", new Receipt.Unclear("MC:0151")));
    }

    @ParameterizedTest
    @MethodSource("reports")
    void aReportMeansWhatTheTableSays(Map.Entry<String, Receipt> report) {
        fault(Map.of("receipt", report.getKey()));
        send(aliyun);
        assertThat(aliyun.query(lookup("m-1"))).contains(report.getValue());
    }

    @Test
    void aReceiptIsFoundOnALaterPage() {
        fault(Map.of("receipt", "MK:0001", "times", 1));
        IntStream.rangeClosed(1, 55).forEach(n -> aliyun.send(submission("m-" + n, TO, "1")));
        assertThat(aliyun.query(lookup("m-1"))).contains(new Receipt.Failed(new Unreachable("MK:0001")));
    }

    @Test
    void nearMidnightInBeijingBothDaysAreSearched() {
        send(aliyun);
        var midnight = Instant.parse(received(TO).at("/messages/0/at").asString())
                .atZone(ZoneOffset.ofHours(8))
                .truncatedTo(ChronoUnit.DAYS)
                .toInstant();
        var nextMidnight = midnight.plus(Duration.ofDays(1));

        assertThat(aliyun.query(new Lookup("m-1", TO, midnight.minusSeconds(1), null)))
                .isPresent();
        assertThat(aliyun.query(new Lookup("m-1", TO, nextMidnight.plusSeconds(1), null)))
                .isPresent();
        assertThat(aliyun.query(new Lookup("m-1", TO, midnight.minus(Duration.ofHours(1)), null)))
                .isEmpty();
    }

    private static Platform platform(URI endpoint, String secret, Duration timeout) {
        return new AliyunPlatform(new AliyunSettings(KEY, secret, endpoint, timeout, Map.of()));
    }

    private static Submission submission(String outId, String to, String code) {
        return new Submission(outId, to, "星光教育", new PlatformTemplate("SMS_1", List.of()), Map.of("code", code), "");
    }

    private static Outcome send(Platform platform) {
        return platform.send(submission("m-1", TO, "042917"));
    }

    private Lookup lookup(String outId) {
        return new Lookup(outId, TO, clock.instant(), null);
    }

    private void fault(Map<String, Object> fault) {
        control().post("/faults", fault);
    }

    private JsonNode received(String to) {
        return control().get("/received?to=" + ApiClient.encode(to));
    }

    private ApiClient control() {
        return new ApiClient(sandbox.url().toString(), "");
    }

    /** For answers that the simulator, being a faithful one, never gives. */
    private static HttpServer serve(Callable<String> body, int status) throws IOException {
        var server = HttpServer.create(loopback(0), 1024, "/", exchange -> {
            try (exchange) {
                var bytes = body.call().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(status, bytes.length);
                exchange.getResponseBody().write(bytes);
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        server.setExecutor(Thread::startVirtualThread);
        server.start();
        return server;
    }

    private static URI urlOf(HttpServer server) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
