package org.smsrelay.api.messages;

import com.mongodb.client.model.Filters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.input.PageSize;
import org.smsrelay.api.input.Times;
import org.smsrelay.api.keys.ApiKey;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.current.Current;
import org.smsrelay.common.json.Fields;
import org.smsrelay.common.json.Refusal;
import org.smsrelay.common.lifecycle.Status;
import org.smsrelay.common.message.MessageIds;
import org.smsrelay.common.numbers.Numbers;

/** The filters of a message list, from a query string. An empty value counts as absent. */
record Search(Bson filter, @Nullable String cursor, int limit) {
    private static final List<String> KNOWN = List.of("to", "status", "reference", "since", "until", "limit", "cursor");

    static Search parse(Map<String, String> query, ApiKey caller, RelaySettings settings) {
        var filters =
                new ArrayList<Bson>(List.of(caller.seesAll() ? Filters.empty() : Filters.eq("sender", caller.name())));
        String cursor = null;
        int limit = PageSize.read("");
        for (var parameter : query.entrySet()) {
            String name = parameter.getKey();
            String value = parameter.getValue();
            if (!KNOWN.contains(name)) {
                throw Refusal.invalid(
                        Refusal.quote(name), "is not a filter. The filters are: " + String.join(", ", KNOWN) + ".");
            }
            if (value.isEmpty()) {
                continue;
            }
            switch (name) {
                case "to" ->
                    filters.add(Filters.eq("to", Numbers.e164(name, value.replaceFirst("^ ", "+"), settings.region())));
                case "status" -> filters.add(Filters.eq("status", Fields.choose(name, value, Status.class)));
                case "reference" -> filters.add(Filters.eq("reference", value));
                case "since" ->
                    filters.add(Current.acceptedSince(Times.bound(name, value, settings.timeZone(), false)));
                case "until" ->
                    filters.add(Current.acceptedBefore(Times.bound(name, value, settings.timeZone(), true)));
                case "limit" -> limit = PageSize.read(value);
                default -> cursor = cursor(value);
            }
        }
        return new Search(Filters.and(filters), cursor, limit);
    }

    private static String cursor(String value) {
        if (!MessageIds.isWellFormed(value)) {
            throw Refusal.invalid("cursor", "must be the \"next\" of an earlier page.");
        }
        return value;
    }
}
