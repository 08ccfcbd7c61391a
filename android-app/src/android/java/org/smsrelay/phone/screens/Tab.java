package org.smsrelay.phone.screens;

import org.smsrelay.phone.R;

enum Tab {
    HOME(R.string.tab_home, R.drawable.ic_home),
    RECORDS(R.string.tab_records, R.drawable.ic_records),
    SETTINGS(R.string.tab_settings, R.drawable.ic_settings),
    CHECKLIST(R.string.tab_checklist, R.drawable.ic_checklist);

    final int label;
    final int icon;

    Tab(int label, int icon) {
        this.label = label;
        this.icon = icon;
    }
}
