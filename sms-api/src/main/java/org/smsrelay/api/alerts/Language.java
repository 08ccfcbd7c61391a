package org.smsrelay.api.alerts;

import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import org.smsrelay.common.json.Json;

/** The languages that alerts are written in. */
public enum Language {
    ZH,
    EN;

    String say(String key, List<String> values) {
        return ResourceBundle.getBundle("org.smsrelay.api.alerts.texts", Locale.of(Json.name(this)))
                .getString(key)
                .formatted(values.toArray());
    }
}
