package org.smsrelay.phone.screens;

import android.view.View;
import android.widget.FrameLayout;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A part of a screen that is drawn from one value, and again only when that value changes. */
final class Slot<T> {
    private final FrameLayout frame;
    private final Function<T, View> draw;
    private @Nullable T shown;

    Slot(Widgets ui, Function<T, View> draw) {
        this.frame = new FrameLayout(ui.context());
        this.draw = draw;
        frame.setVisibility(View.GONE);
    }

    View view() {
        return frame;
    }

    /** Null hides the slot. */
    void show(@Nullable T value) {
        if (Objects.equals(value, shown)) {
            return;
        }
        shown = value;
        frame.removeAllViews();
        frame.setVisibility(value == null ? View.GONE : View.VISIBLE);
        if (value != null) {
            frame.addView(draw.apply(value));
        }
    }
}
