package org.smsrelay.phone.gateway;

import android.net.Uri;

/** Names one callback of the radio. It travels as the intent's data, which keeps each part's intent apart. */
record Part(String taskId, Stage stage, int index, int count) {
    enum Stage {
        SEND,
        DELIVERY
    }

    static Part of(Uri uri) {
        var path = uri.getPathSegments();
        return new Part(
                path.get(0), Stage.valueOf(path.get(1)), Integer.parseInt(path.get(2)), Integer.parseInt(path.get(3)));
    }

    Uri uri() {
        return new Uri.Builder()
                .scheme("part")
                .authority("radio")
                .appendPath(taskId)
                .appendPath(stage.name())
                .appendPath(Integer.toString(index))
                .appendPath(Integer.toString(count))
                .build();
    }
}
