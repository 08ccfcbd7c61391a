package org.smsrelay.phone.screens;

import android.view.View;
import android.widget.RadioButton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.R;
import org.smsrelay.phone.engine.Pairing;
import org.smsrelay.phone.gateway.Gateway;
import org.smsrelay.phone.gateway.Limits;
import org.smsrelay.phone.gateway.Sim;

final class SettingsScreen implements Screen {
    private record Sims(List<Sim> present, @Nullable Sim chosen) {}

    private final Widgets ui;
    private final Dialogs dialogs;
    private final Gateway gateway;
    private final PairingPrompt prompt;
    private final Slot<Optional<Pairing>> server;
    private final Slot<Sims> sims;
    private final Slot<Limits> limits;

    SettingsScreen(Widgets ui, Dialogs dialogs, Gateway gateway, PairingPrompt prompt) {
        this.ui = ui;
        this.dialogs = dialogs;
        this.gateway = gateway;
        this.prompt = prompt;
        server = new Slot<>(ui, pairing -> pairing.map(this::drawServer).orElseGet(this::drawUnpaired));
        sims = new Slot<>(ui, this::drawSims);
        limits = new Slot<>(ui, new LimitsCard(ui, dialogs, changed -> {
            gateway.setLimits(changed);
            refresh();
        })::draw);
    }

    @Override
    public View view() {
        return ui.page(
                R.string.tab_settings,
                ui.section(R.string.settings_server, server.view()),
                ui.section(R.string.settings_sim, sims.view()),
                ui.section(R.string.settings_limits, limits.view()));
    }

    @Override
    public void refresh() {
        server.show(Optional.ofNullable(gateway.pairing()));
        sims.show(new Sims(gateway.sims(), gateway.chosenSim()));
        limits.show(gateway.limits());
    }

    private View drawUnpaired() {
        return ui.card(
                12,
                ui.text(R.style.Text, R.string.state_unpaired_detail),
                ui.button(R.string.pair_paste, Tone.PRIMARY, prompt::paste));
    }

    private View drawServer(Pairing pairing) {
        int trust = pairing.fingerprint() == null ? R.string.settings_public : R.string.settings_pinned;
        return ui.card(
                12,
                ui.column(
                        2,
                        ui.text(R.style.Text_Strong, PairingPrompt.address(pairing)),
                        ui.text(R.style.Text_Note, trust)),
                ui.row(
                        10,
                        ui.wide(ui.button(R.string.settings_pair_again, Tone.ACCENT, prompt::paste)),
                        ui.wide(ui.button(R.string.settings_unpair, Tone.BAD, this::askToUnpair))));
    }

    private void askToUnpair() {
        dialogs.confirm(
                ui.string(R.string.settings_unpair),
                ui.string(R.string.settings_unpair_question),
                R.string.settings_unpair,
                () -> {
                    gateway.unpair();
                    refresh();
                });
    }

    private View drawSims(Sims now) {
        if (now.present().isEmpty()) {
            return ui.notice(ui.string(R.string.sim_none), Tone.WARNING);
        }
        var card = ui.card(0);
        card.setPadding(ui.dp(10), ui.dp(4), ui.dp(16), ui.dp(4));
        for (Sim sim : now.present()) {
            var choice = new RadioButton(ui.context());
            choice.setText(Checks.nameOf(ui, sim));
            choice.setTextAppearance(R.style.Text);
            choice.setMinHeight(ui.dp(48));
            choice.setPadding(ui.dp(6), 0, 0, 0);
            choice.setChecked(sim.equals(now.chosen()));
            choice.setOnClickListener(view -> {
                gateway.chooseSim(sim);
                refresh();
            });
            card.addView(choice);
        }
        return card;
    }
}
