package org.smsrelay.api.aliyun;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.smsrelay.api.accept.Acceptance;
import org.smsrelay.api.accept.Backlog;
import org.smsrelay.api.input.Names;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.api.keys.Role;
import org.smsrelay.api.templates.Template;
import org.smsrelay.api.templates.Templates;
import org.smsrelay.api.templates.Unregistered;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Json;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.message.Kind;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.message.PlatformTemplate;
import org.smsrelay.common.message.Priority;
import org.springframework.stereotype.Component;

/** {@code SendSms} and {@code SendBatchSms}. The {@code BizId} is the idempotency key, and {@code OutId} the reference. */
@Component
final class Sending {
    private static final Pattern CODE = Pattern.compile("[\\p{L}\\p{N}_.@ -]{1," + Names.MAX_LENGTH + "}");

    private final Acceptance acceptance;
    private final Backlog backlog;
    private final Templates templates;
    private final Unregistered unregistered;

    Sending(Acceptance acceptance, Backlog backlog, Templates templates, Unregistered unregistered) {
        this.acceptance = acceptance;
        this.backlog = backlog;
        this.templates = templates;
        this.unregistered = unregistered;
    }

    Map<String, Object> send(Call call, Signature signature, Gateway.Caller caller, List<Group> groups) {
        ApiKey key = caller.key();
        if (key.role() == Role.OPERATOR) {
            throw AliyunError.business(
                    "isp.RAM_PERMISSION_DENY", "This key has the role operator, which may not send.");
        }
        String code = call.required("TemplateCode");
        if (!CODE.matcher(code).matches()) {
            throw AliyunError.business("isv.SMS_TEMPLATE_ILLEGAL", Refusal.quote(code) + " is not a TemplateCode.");
        }
        Group first = groups.getFirst();
        boolean oneTextForMany = first.to().size() > 1;
        Template template = templates
                .withAliyunCode(code, first.signature())
                .orElseGet(() -> passedThrough(code, first.signature(), oneTextForMany));
        if (!template.hasText()) {
            unregistered.note(code);
        }
        Consumer<List<Message>> gate = messages -> {
            // The repeat of a call that was accepted passes the gate by, so this one's first was not.
            if (caller.repeated()) {
                throw AliyunError.nonceUsed();
            }
            backlog.admit(messages);
        };
        acceptance.acceptTogether(
                template,
                groups.stream().map(group -> part(call, template, group)).toList(),
                fields(Map.of("signature", signature.value())),
                new Acceptance.Envelope(key.name(), key, caller.bizId(), null, gate, false));
        return Map.of("BizId", caller.bizId());
    }

    /** It may hold a code, so it counts as one. But one text for many is no login, and keeps as long as a notice. */
    private static Template passedThrough(String code, String signature, boolean oneTextForMany) {
        Duration validFor = (oneTextForMany ? Kind.NOTICE : Kind.OTP).defaultValidity();
        return new Template(
                code,
                Kind.OTP,
                signature,
                "",
                validFor.toMillis(),
                false,
                Map.of(Templates.ALIYUN, new PlatformTemplate(code, List.of())));
    }

    private static Acceptance.Part part(Call call, Template template, Group group) {
        var params = new LinkedHashMap<>(group.params());
        var body = new HashMap<String, Object>(Map.of("to", group.to(), "template", template.name(), "params", params));
        call.optional("OutId").ifPresent(outId -> body.put("reference", outId));
        if (template.hasText()) {
            // Applications pass one map to several templates.
            params.keySet().retainAll(template.params());
        } else if (group.to().size() > 1) {
            body.put("priority", Priority.NORMAL);
        }
        return new Acceptance.Part(fields(body), group.signature());
    }

    private static Fields fields(Map<String, ?> values) {
        return Fields.parse(Json.bytes(values));
    }
}
