package org.smsrelay.phone.screens;

import android.view.Gravity;
import android.view.View;
import android.widget.LinearLayout;
import java.util.function.Consumer;
import org.smsrelay.phone.R;

final class TabBar {
    private TabBar() {}

    static View draw(Widgets ui, Tab current, Consumer<Tab> open) {
        var tabs = ui.row(0);
        for (Tab tab : Tab.values()) {
            int color = tab == current ? R.color.accent : R.color.muted;
            var icon = ui.icon(tab.icon, color, 24);
            icon.setLayoutParams(new LinearLayout.LayoutParams(ui.dp(60), ui.dp(32)));
            icon.setPadding(0, ui.dp(4), 0, ui.dp(4));
            icon.setBackground(tab == current ? ui.rounded(R.color.accent_soft, 16) : null);
            var label = ui.text(R.style.Text_Note, tab.label);
            label.setTextColor(ui.context().getColor(color));
            label.setGravity(Gravity.CENTER);
            var item = ui.column(2, icon, label);
            item.setGravity(Gravity.CENTER_HORIZONTAL);
            item.setPadding(0, ui.dp(8), 0, ui.dp(8));
            item.setSelected(tab == current);
            tabs.addView(ui.wide(ui.tappable(item, 16, () -> open.accept(tab))));
        }
        var rule = new View(ui.context());
        rule.setBackgroundResource(R.color.line);
        rule.setLayoutParams(new LinearLayout.LayoutParams(LinearLayout.LayoutParams.MATCH_PARENT, ui.dp(1)));
        return ui.column(0, rule, tabs);
    }
}
