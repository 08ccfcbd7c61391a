package org.smsrelay.tools.sandbox.aliyun;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smsrelay.tools.sandbox.http.BadRequest;
import org.smsrelay.tools.sandbox.http.Json;

/** The template texts that the simulator has been told. */
final class Templates {
    private static final int LIMIT = 1000;
    private static final int MAX_TEXT_LENGTH = 500;
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]+)}");

    private final Map<String, String> texts = new ConcurrentHashMap<>(Map.of("SMS_1", "验证码${code}，10分钟内有效。"));

    synchronized void put(String code, String text) {
        BadRequest.unless(code.matches("[\\w-]{1,64}"), "A template code is 1 to 64 letters, digits, _ or -");
        BadRequest.unless(
                !text.isEmpty() && length(text) <= MAX_TEXT_LENGTH,
                "text must be 1 to " + MAX_TEXT_LENGTH + " characters");
        if (texts.size() >= LIMIT && !texts.containsKey(code)) {
            throw new BadRequest(409, "The simulator holds " + LIMIT + " templates already");
        }
        texts.put(code, text);
    }

    /** What the handset shows. For a template that it was never told, the code and the values stand in. */
    String render(String signature, String code, Map<String, String> params) {
        var prefix = "【" + signature + "】";
        var template = texts.get(code);
        if (template == null) {
            return prefix + code + " " + Json.MAPPER.writeValueAsString(params);
        }
        var text = prefix
                + VARIABLE.matcher(template).replaceAll(variable -> {
                    var value = params.get(variable.group(1));
                    if (value == null) {
                        throw new AliyunError("isv.TEMPLATE_MISSING_PARAMETERS", "模板缺少变量" + variable.group(1));
                    }
                    return Matcher.quoteReplacement(value);
                });
        if (length(text) > MAX_TEXT_LENGTH) {
            throw new AliyunError("isv.PARAM_LENGTH_LIMIT", "短信内容超过" + MAX_TEXT_LENGTH + "字");
        }
        return text;
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
