package org.smsrelay.phone.screens;

import org.smsrelay.phone.R;

/** A colour for text and the background that it is legible on. */
enum Tone {
    PRIMARY(R.color.on_accent, R.color.accent),
    ACCENT(R.color.accent, R.color.accent_soft),
    GOOD(R.color.good, R.color.good_soft),
    WARNING(R.color.warning, R.color.warning_soft),
    BAD(R.color.bad, R.color.bad_soft),
    QUIET(R.color.muted, R.color.muted_soft);

    final int ink;
    final int fill;

    Tone(int ink, int fill) {
        this.ink = ink;
        this.fill = fill;
    }
}
