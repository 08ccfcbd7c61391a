package org.smsrelay.phone.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The JSON of the bridge's routes. */
final class Wire {
    private Wire() {}

    static JSONObject poll(Poll poll) throws JSONException {
        var health = new JSONObject()
                .put("budgetLeft", poll.budgetLeft())
                .putOpt("battery", poll.device().battery())
                .putOpt("charging", poll.device().charging())
                .putOpt("pausedReason", poll.device().pausedReason())
                .putOpt("appVersion", poll.device().appVersion());
        return new JSONObject()
                .put("installationId", poll.installationId())
                .put("capacity", poll.capacity())
                .put("otpCapacity", poll.otpCapacity())
                .put("waitSeconds", poll.waitSeconds())
                .put("mode", poll.mode())
                .put("health", health);
    }

    static List<Task> tasks(String answer) throws JSONException {
        var array = new JSONObject(answer).getJSONArray("tasks");
        var tasks = new ArrayList<Task>();
        for (int i = 0; i < array.length(); i++) {
            var task = array.getJSONObject(i);
            tasks.add(new Task(
                    task.getString("id"),
                    task.getString("to"),
                    task.getString("text"),
                    task.getLong("sendWithinSeconds"),
                    task.getBoolean("otp"),
                    task.getString("mode")));
        }
        return tasks;
    }

    static JSONObject report(List<Result> results) throws JSONException {
        var array = new JSONArray();
        for (var result : results) {
            array.put(new JSONObject()
                    .put("id", result.id())
                    .put("outcome", result.outcome().name().toLowerCase(Locale.ROOT))
                    .putOpt("code", result.code()));
        }
        return new JSONObject().put("results", array);
    }
}
