package org.smsrelay.phone.screens;

import java.util.List;
import org.smsrelay.phone.R;

/** One line of the checklist as it stands now. The first remedy is the main one. */
record Check(int title, State state, String advice, List<Remedy> remedies) {
    enum State {
        DONE(R.string.check_done, Tone.GOOD, R.drawable.ic_good),
        TO_DO(R.string.check_to_do, Tone.BAD, R.drawable.ic_attention),
        /** Android does not tell an app how this is set. */
        BY_HAND(R.string.check_by_hand, Tone.WARNING, R.drawable.ic_attention);

        final int label;
        final Tone tone;
        final int icon;

        State(int label, Tone tone, int icon) {
            this.label = label;
            this.tone = tone;
            this.icon = icon;
        }
    }

    enum Remedy {
        ALLOW_SMS(R.string.check_allow),
        ALLOW_PHONE(R.string.check_allow),
        ALLOW_NOTIFICATIONS(R.string.check_allow),
        EXEMPT_FROM_OPTIMISATION(R.string.check_allow),
        APP_INFO(R.string.check_app_info),
        NOTIFICATION_SETTINGS(R.string.check_open),
        BATTERY_SETTINGS(R.string.check_open),
        AUTOSTART_SETTINGS(R.string.check_open),
        NETWORK_SETTINGS(R.string.check_open),
        CHOOSE_SIM(R.string.check_choose);

        final int label;

        Remedy(int label) {
            this.label = label;
        }
    }
}
