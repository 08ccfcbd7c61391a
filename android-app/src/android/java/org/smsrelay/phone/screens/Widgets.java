package org.smsrelay.phone.screens;

import android.content.Context;
import android.content.res.ColorStateList;
import android.graphics.drawable.GradientDrawable;
import android.graphics.drawable.RippleDrawable;
import android.view.Gravity;
import android.view.View;
import android.widget.Button;
import android.widget.ImageView;
import android.widget.LinearLayout;
import android.widget.ScrollView;
import android.widget.TextView;
import java.util.Arrays;
import org.smsrelay.phone.R;

/** The few shapes that every screen is made of. Sizes are in dp. */
final class Widgets {
    private final Context context;

    Widgets(Context context) {
        this.context = context;
    }

    Context context() {
        return context;
    }

    String string(int id, Object... arguments) {
        return context.getString(id, arguments);
    }

    int dp(int size) {
        return Math.round(size * context.getResources().getDisplayMetrics().density);
    }

    TextView text(int style, CharSequence text) {
        var view = new TextView(context, null, 0, style);
        view.setText(text);
        return view;
    }

    TextView text(int style, int text) {
        return text(style, context.getText(text));
    }

    TextView badge(CharSequence text, Tone tone) {
        var view = text(R.style.Text_Badge, text);
        view.setTextColor(context.getColor(tone.ink));
        view.setBackground(rounded(tone.fill, 12));
        return view;
    }

    TextView notice(CharSequence text, Tone tone) {
        var view = text(R.style.Text, text);
        view.setTextColor(context.getColor(tone.ink));
        view.setBackground(rounded(tone.fill, 16));
        view.setPadding(dp(16), dp(12), dp(16), dp(12));
        return view;
    }

    Button button(int label, Tone tone, Runnable action) {
        var view = new Button(context, null, 0, R.style.Text_Button);
        view.setText(label);
        view.setTextColor(context.getColor(tone.ink));
        view.setBackground(rounded(tone.fill, 22));
        return tappable(view, 22, action);
    }

    <V extends View> V tappable(V view, int radius, Runnable action) {
        var ripple = ColorStateList.valueOf(context.getColor(R.color.muted)).withAlpha(60);
        view.setForeground(new RippleDrawable(ripple, null, rounded(R.color.card, radius)));
        view.setOnClickListener(tapped -> action.run());
        return view;
    }

    ImageView icon(int drawable, int color, int size) {
        var view = new ImageView(context);
        view.setImageResource(drawable);
        view.setColorFilter(context.getColor(color));
        view.setImportantForAccessibility(View.IMPORTANT_FOR_ACCESSIBILITY_NO);
        view.setLayoutParams(new LinearLayout.LayoutParams(dp(size), dp(size)));
        return view;
    }

    LinearLayout column(int gap, View... children) {
        return line(LinearLayout.VERTICAL, gap, children);
    }

    LinearLayout row(int gap, View... children) {
        var row = line(LinearLayout.HORIZONTAL, gap, children);
        row.setGravity(Gravity.CENTER_VERTICAL);
        return row;
    }

    /** Makes a child of a row take the width that the others leave. */
    <V extends View> V wide(V view) {
        view.setLayoutParams(new LinearLayout.LayoutParams(0, LinearLayout.LayoutParams.WRAP_CONTENT, 1));
        return view;
    }

    LinearLayout card(int gap, View... children) {
        var card = column(gap, children);
        card.setBackground(rounded(R.color.card, 20));
        card.setPadding(dp(16), dp(14), dp(16), dp(14));
        return card;
    }

    View section(int title, View content) {
        return column(8, text(R.style.Text_Section, title), content);
    }

    View page(int title, View... content) {
        var heading = text(R.style.Text_Title, title);
        heading.setPadding(dp(4), 0, 0, 0);
        var page = column(14, heading);
        Arrays.stream(content).forEach(page::addView);
        page.setPadding(dp(16), dp(20), dp(16), dp(16));
        // Or Android 8 gives the first text field the focus.
        page.setFocusableInTouchMode(true);
        page.setDefaultFocusHighlightEnabled(false);
        var scroller = new ScrollView(context);
        scroller.addView(page);
        return scroller;
    }

    GradientDrawable rounded(int color, int radius) {
        var shape = new GradientDrawable();
        shape.setColor(context.getColor(color));
        shape.setCornerRadius(dp(radius));
        return shape;
    }

    private LinearLayout line(int orientation, int gap, View... children) {
        var space = new GradientDrawable();
        space.setSize(dp(gap), dp(gap));
        var line = new LinearLayout(context);
        line.setOrientation(orientation);
        line.setDividerDrawable(space);
        line.setShowDividers(LinearLayout.SHOW_DIVIDER_MIDDLE);
        Arrays.stream(children).forEach(line::addView);
        return line;
    }
}
