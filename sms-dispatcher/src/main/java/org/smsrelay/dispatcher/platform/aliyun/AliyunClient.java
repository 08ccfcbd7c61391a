package org.smsrelay.dispatcher.platform.aliyun;

import com.aliyuncs.AcsRequest;
import com.aliyuncs.DefaultAcsClient;
import com.aliyuncs.IAcsClient;
import com.aliyuncs.exceptions.ClientException;
import com.aliyuncs.http.HttpResponse;
import com.aliyuncs.http.HttpUtil;
import com.aliyuncs.http.ProtocolType;
import com.aliyuncs.profile.DefaultProfile;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.http.conn.ConnectTimeoutException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Signs and sends one request through the SDK, once. No exception of the SDK's gets out, because their messages hold
 * the signed URL, and with it the number and the verification code.
 */
final class AliyunClient {
    private static final String REGION = "cn-hangzhou";
    private static final long LONGEST_CONNECT_MILLIS = 3_000;

    private final IAcsClient sdk;
    private final ProtocolType protocol;
    private final String endpoint;
    private final Duration connectTimeout;
    private final Duration readTimeout;

    AliyunClient(AliyunSettings settings) {
        // DEBUG=sdk in the environment would log every signed URL.
        HttpUtil.setIsHttpDebug(false);
        HttpUtil.setIsHttpContentDebug(false);

        var profile = DefaultProfile.getProfile(REGION, settings.accessKeyId(), settings.accessKeySecret());
        profile.setHttpClientConfig(Transport.config());
        profile.setCloseTrace(true);
        sdk = new DefaultAcsClient(profile);

        var url = settings.endpoint();
        protocol = settings.isHttps() ? ProtocolType.HTTPS : ProtocolType.HTTP;
        // The SDK adds "/?" and the query.
        endpoint = url.getRawAuthority() + url.getRawPath().replaceAll("/+$", "");
        readTimeout = settings.timeout();
        connectTimeout = Duration.ofMillis(Math.min(LONGEST_CONNECT_MILLIS, readTimeout.toMillis()));
    }

    /** The waits for a free connection, for TCP, for TLS and for the answer. */
    Duration longestCall() {
        return Transport.POOL_WAIT.plus(connectTimeout.multipliedBy(2)).plus(readTimeout);
    }

    Reply call(AcsRequest<?> request) {
        request.setSysProtocol(protocol);
        request.setSysEndpoint(endpoint);
        request.setSysConnectTimeout((int) connectTimeout.toMillis());
        request.setSysReadTimeout((int) readTimeout.toMillis());
        try {
            // Not getAcsResponse, whose parser garbles escaped characters.
            return read(sdk.doAction(request));
        } catch (ClientException e) {
            return unanswered(e);
        }
    }

    private static Reply read(HttpResponse response) throws ClientException {
        var unreadable = new Reply.Lost("UNREADABLE_HTTP_" + response.getStatus());
        try {
            var body = JsonMapper.shared().readTree(response.getHttpContentString());
            var code = body.path("Code").stringValue("");
            return Reply.CODE.matcher(code).matches()
                    ? new Reply.Answered(response.getStatus(), code, body)
                    : unreadable;
        } catch (JacksonException e) {
            return unreadable;
        }
    }

    /** The SDK says "ServerUnreachable" both before and after the request has gone out; only the cause tells which. */
    private static Reply unanswered(ClientException failure) {
        return switch (failure.getCause()) {
            case UnknownHostException e -> new Reply.NotConnected("UNKNOWN_HOST");
            case NoRouteToHostException e -> new Reply.NotConnected("NO_ROUTE_TO_HOST");
            case ConnectException e -> new Reply.NotConnected("CONNECTION_REFUSED");
            case ConnectTimeoutException e -> new Reply.NotConnected("CONNECT_TIMEOUT");
            case SSLHandshakeException e -> new Reply.NotConnected("TLS_HANDSHAKE_FAILED");
            case SSLPeerUnverifiedException e -> new Reply.NotConnected("TLS_WRONG_HOST");
            case SocketTimeoutException e -> new Reply.Lost("READ_TIMEOUT");
            case null, default -> new Reply.Lost("CONNECTION_LOST");
        };
    }
}
