package org.smsrelay.phone.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.json.JSONException;
import org.json.JSONObject;

/** The bridge over HTTP. Its exceptions never quote an answer, which holds numbers and codes. */
public final class HttpBridge implements Bridge {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_ANSWER_BYTES = 1 << 20;

    private final String baseUrl;
    private final String token;
    private final Set<HttpURLConnection> calls = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public HttpBridge(URI baseUrl, String token) {
        if (!("http".equals(baseUrl.getScheme()) || "https".equals(baseUrl.getScheme())) || baseUrl.getHost() == null) {
            throw new IllegalArgumentException("The bridge's URL must be http:// or https:// and name a host");
        }
        if (!token.matches("[!-~]{1,512}")) {
            throw new IllegalArgumentException("The token must be 1 to 512 visible ASCII characters");
        }
        this.baseUrl = baseUrl.toString().replaceFirst("/$", "");
        this.token = token;
    }

    @Override
    @SuppressWarnings("UnusedException") // A JSONException quotes the text that it could not read.
    public List<Task> poll(Poll poll) throws IOException {
        try {
            return Wire.tasks(post("/phone/v1/poll", Wire.poll(poll), poll.waitSeconds()));
        } catch (JSONException e) {
            throw new IOException("The bridge's answer to a poll is not a list of tasks");
        }
    }

    @Override
    public void report(List<Result> results) throws IOException {
        try {
            post("/phone/v1/report", Wire.report(results), 0);
        } catch (JSONException e) {
            throw new IOException("Could not write a report", e);
        }
    }

    @Override
    public void close() {
        closed = true;
        calls.forEach(HttpURLConnection::disconnect);
    }

    private String post(String path, JSONObject json, int waitSeconds) throws IOException {
        byte[] body = json.toString().getBytes(UTF_8);
        var call = (HttpURLConnection) URI.create(baseUrl + path).toURL().openConnection();
        call.setRequestMethod("POST");
        call.setRequestProperty("Authorization", "Bearer " + token);
        call.setRequestProperty("Content-Type", "application/json");
        call.setRequestProperty("Accept", "application/json");
        call.setInstanceFollowRedirects(false);
        call.setConnectTimeout(TIMEOUT_MILLIS);
        call.setReadTimeout(TIMEOUT_MILLIS + waitSeconds * 1000);
        call.setDoOutput(true);
        // A streamed body is never repeated behind our back, which would lease tasks to a lost answer.
        call.setFixedLengthStreamingMode(body.length);
        calls.add(call);
        try {
            call.connect();
            if (closed) {
                throw new IOException("The engine has stopped");
            }
            try (var out = call.getOutputStream()) {
                out.write(body);
            }
            int status = call.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) {
                throw new IOException("The bridge answered " + status + " to " + path);
            }
            return read(call);
        } catch (IOException e) {
            call.disconnect();
            throw e;
        } catch (RuntimeException e) {
            // The JDK's connection fails this way when another thread disconnects it between two steps.
            if (closed) {
                throw new IOException("The engine has stopped", e);
            }
            throw e;
        } finally {
            calls.remove(call);
        }
    }

    private static String read(HttpURLConnection call) throws IOException {
        try (var in = call.getInputStream()) {
            var bytes = new ByteArrayOutputStream();
            var buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                bytes.write(buffer, 0, count);
                if (bytes.size() > MAX_ANSWER_BYTES) {
                    throw new IOException("The bridge's answer is over 1 MiB");
                }
            }
            return new String(bytes.toByteArray(), UTF_8);
        }
    }
}
