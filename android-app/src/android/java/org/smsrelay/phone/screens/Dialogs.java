package org.smsrelay.phone.screens;

import android.app.AlertDialog;
import android.text.InputFilter;
import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.widget.EditText;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.R;

/** One dialog at a time, so that none outlives its activity and links cannot pile up questions. */
final class Dialogs {
    private static final int MAX_TYPED = 2048;

    /** Takes what was typed, or says what is wrong with it. */
    interface Answer {
        @Nullable
        String objectionTo(String typed);
    }

    private final Widgets ui;
    private @Nullable AlertDialog open;

    Dialogs(Widgets ui) {
        this.ui = ui;
    }

    void tell(int title, String message) {
        show(new AlertDialog.Builder(ui.context())
                .setTitle(title)
                .setMessage(message)
                .setPositiveButton(R.string.close, null));
    }

    void confirm(String title, String message, int verb, Runnable action) {
        var dialog = show(new AlertDialog.Builder(ui.context())
                .setTitle(title)
                .setMessage(message)
                .setNegativeButton(R.string.cancel, null)
                .setPositiveButton(verb, (source, which) -> action.run()));
        // Another app must not be able to disguise the question with an overlay.
        dialog.getButton(AlertDialog.BUTTON_POSITIVE).setFilterTouchesWhenObscured(true);
    }

    /** Stays open, with the objection under the field, until the answer is taken. */
    void ask(int title, String help, int inputType, String initial, int verb, Answer answer) {
        var field = new EditText(ui.context());
        field.setInputType(inputType);
        field.setImeOptions(EditorInfo.IME_FLAG_NO_PERSONALIZED_LEARNING);
        field.setFilters(new InputFilter[] {new InputFilter.LengthFilter(MAX_TYPED)});
        field.setMinHeight(ui.dp(48));
        field.setText(initial);
        field.selectAll();
        var note = ui.text(R.style.Text_Note, help);
        note.setAccessibilityLiveRegion(View.ACCESSIBILITY_LIVE_REGION_POLITE);
        var form = ui.column(4, field, note);
        form.setPadding(ui.dp(24), ui.dp(12), ui.dp(24), 0);
        var dialog = show(new AlertDialog.Builder(ui.context())
                .setTitle(title)
                .setView(form)
                .setNegativeButton(R.string.cancel, null)
                .setPositiveButton(verb, null));
        field.requestFocus();
        dialog.getButton(AlertDialog.BUTTON_POSITIVE).setOnClickListener(button -> {
            String objection = answer.objectionTo(field.getText().toString().trim());
            if (objection == null) {
                dialog.dismiss();
            } else {
                note.setText(objection);
                note.setTextColor(ui.context().getColor(R.color.bad));
            }
        });
    }

    void close() {
        if (open != null) {
            open.dismiss();
        }
    }

    private AlertDialog show(AlertDialog.Builder builder) {
        close();
        open = builder.show();
        return open;
    }
}
