package org.smsrelay.phone.screens;

import android.view.View;

/** What one tab shows. */
interface Screen {
    View view();

    /** Called on opening, and each second while visible. It must be cheap, and must leave what is being typed alone. */
    void refresh();
}
