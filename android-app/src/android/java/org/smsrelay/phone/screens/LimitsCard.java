package org.smsrelay.phone.screens;

import android.text.InputType;
import android.view.View;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.smsrelay.phone.R;
import org.smsrelay.phone.gateway.Limits;

/** The four limits. Tapping one asks for a new value within its bounds. */
final class LimitsCard {
    private final Widgets ui;
    private final Dialogs dialogs;
    private final Consumer<Limits> save;

    LimitsCard(Widgets ui, Dialogs dialogs, Consumer<Limits> save) {
        this.ui = ui;
        this.dialogs = dialogs;
        this.save = save;
    }

    View draw(Limits now) {
        var card = ui.card(
                0,
                required(
                        R.string.limit_poll,
                        R.string.limit_seconds,
                        now,
                        Limits::pollSeconds,
                        value -> new Limits(value, now.gapSeconds(), now.perHour(), now.perDay())),
                required(
                        R.string.limit_gap,
                        R.string.limit_seconds,
                        now,
                        Limits::gapSeconds,
                        value -> new Limits(now.pollSeconds(), value, now.perHour(), now.perDay())),
                required(
                        R.string.limit_hour,
                        R.string.limit_messages,
                        now,
                        Limits::perHour,
                        value -> new Limits(now.pollSeconds(), now.gapSeconds(), value, now.perDay())),
                dailyCap(now));
        card.setPadding(0, ui.dp(4), 0, ui.dp(4));
        var note = ui.text(R.style.Text_Note, R.string.settings_limits_note);
        note.setPadding(ui.dp(4), 0, ui.dp(4), 0);
        return ui.column(8, card, note);
    }

    private View required(int name, int unit, Limits now, ToIntFunction<Limits> field, IntFunction<Limits> with) {
        int value = field.applyAsInt(now);
        String range = ui.string(R.string.limit_range, field.applyAsInt(Limits.LEAST), field.applyAsInt(Limits.MOST));
        return row(
                name,
                ui.string(unit, value),
                String.valueOf(value),
                range,
                typed -> with.apply(Integer.parseInt(typed)));
    }

    private View dailyCap(Limits now) {
        Integer cap = now.perDay();
        String range = ui.string(
                R.string.limit_range_optional,
                Objects.requireNonNull(Limits.LEAST.perDay()),
                Objects.requireNonNull(Limits.MOST.perDay()));
        return row(
                R.string.limit_day,
                cap == null ? ui.string(R.string.limit_none) : ui.string(R.string.limit_messages, cap),
                Objects.toString(cap, ""),
                range,
                typed -> new Limits(
                        now.pollSeconds(),
                        now.gapSeconds(),
                        now.perHour(),
                        typed.isEmpty() ? null : Integer.valueOf(typed)));
    }

    private View row(int name, String shown, String initial, String range, Function<String, Limits> parse) {
        var row = ui.row(
                4,
                ui.wide(ui.text(R.style.Text, name)),
                ui.text(R.style.Text_Strong, shown),
                ui.icon(R.drawable.ic_next, R.color.muted, 20));
        row.setMinimumHeight(ui.dp(48));
        row.setPadding(ui.dp(16), 0, ui.dp(10), 0);
        return ui.tappable(
                row,
                16,
                () -> dialogs.ask(name, range, InputType.TYPE_CLASS_NUMBER, initial, R.string.save, typed -> {
                    Limits changed;
                    try {
                        changed = parse.apply(typed);
                    } catch (IllegalArgumentException e) {
                        return range;
                    }
                    save.accept(changed);
                    return null;
                }));
    }
}
