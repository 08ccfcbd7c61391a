package org.smsrelay.phone.screens;

import android.text.InputType;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.R;
import org.smsrelay.phone.engine.Pairing;
import org.smsrelay.phone.gateway.Gateway;

/** Any app or web page can open a link, so none pairs the phone before a person has seen its server and agreed. */
final class PairingPrompt {
    private final Widgets ui;
    private final Dialogs dialogs;
    private final Gateway gateway;
    private final Runnable onPaired;

    PairingPrompt(Widgets ui, Dialogs dialogs, Gateway gateway, Runnable onPaired) {
        this.ui = ui;
        this.dialogs = dialogs;
        this.gateway = gateway;
        this.onPaired = onPaired;
    }

    void paste() {
        dialogs.ask(
                R.string.pair_paste,
                ui.string(R.string.state_unpaired_detail),
                InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_URI,
                "",
                R.string.pair_continue,
                this::askOrObject);
    }

    void offer(String link) {
        String objection = askOrObject(link);
        if (objection != null) {
            dialogs.tell(R.string.pair_refused, objection);
        }
    }

    /** The host and port alone: the rest of an address could be made to look like another host. */
    static String address(Pairing pairing) {
        URI server = pairing.server();
        return server.getHost() + (server.getPort() < 0 ? "" : ":" + server.getPort());
    }

    private @Nullable String askOrObject(String link) {
        Pairing offered;
        try {
            offered = Pairing.parse(link);
        } catch (IllegalArgumentException e) {
            return ui.string(R.string.pair_bad_link);
        }
        if (!offered.isEncrypted()) {
            return ui.string(R.string.pair_unencrypted, address(offered));
        }
        String question = ui.string(R.string.pair_question, address(offered));
        Pairing current = gateway.pairing();
        if (current != null) {
            question += "\n\n" + ui.string(R.string.pair_replaces, address(current));
        }
        dialogs.confirm(ui.string(R.string.pair_title), question, R.string.pair_confirm, () -> {
            gateway.pair(offered);
            onPaired.run();
        });
        return null;
    }
}
