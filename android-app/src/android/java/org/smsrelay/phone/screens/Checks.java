package org.smsrelay.phone.screens;

import android.Manifest;
import android.app.NotificationManager;
import android.content.Context;
import android.content.pm.PackageManager;
import android.os.Build;
import android.os.PowerManager;
import java.util.List;
import org.smsrelay.phone.R;
import org.smsrelay.phone.gateway.Gateway;
import org.smsrelay.phone.gateway.Sim;
import org.smsrelay.phone.screens.Check.Remedy;
import org.smsrelay.phone.screens.Check.State;

/** Asks Android whether the phone is set up to send unattended. */
final class Checks {
    private static final int ANDROID_15 = 35;

    private final Widgets ui;
    private final Context context;
    private final Gateway gateway;

    Checks(Widgets ui, Gateway gateway) {
        this.ui = ui;
        this.context = ui.context();
        this.gateway = gateway;
    }

    static String nameOf(Widgets ui, Sim sim) {
        return ui.string(R.string.sim_name, sim.slot() + 1, Numbers.maskWithin(sim.carrier()));
    }

    List<Check> all() {
        return List.of(sms(), notifications(), battery(), autostart(), sim());
    }

    int stepsLeft() {
        return (int)
                all().stream().filter(check -> check.state() == State.TO_DO).count();
    }

    private Check sms() {
        String why = ui.string(R.string.check_sms_why);
        if (has(Manifest.permission.SEND_SMS)) {
            return new Check(R.string.check_sms, State.DONE, why, List.of(Remedy.APP_INFO));
        }
        return Build.VERSION.SDK_INT >= ANDROID_15
                ? new Check(
                        R.string.check_sms,
                        State.TO_DO,
                        why + "\n" + ui.string(R.string.check_sms_restricted),
                        List.of(Remedy.ALLOW_SMS, Remedy.APP_INFO))
                : new Check(R.string.check_sms, State.TO_DO, why, List.of(Remedy.ALLOW_SMS));
    }

    private Check notifications() {
        boolean done = context.getSystemService(NotificationManager.class).areNotificationsEnabled();
        boolean canAsk =
                Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU && !has(Manifest.permission.POST_NOTIFICATIONS);
        return check(
                R.string.check_notifications,
                done,
                ui.string(R.string.check_notifications_why),
                !done && canAsk ? Remedy.ALLOW_NOTIFICATIONS : Remedy.NOTIFICATION_SETTINGS);
    }

    private Check battery() {
        boolean done =
                context.getSystemService(PowerManager.class).isIgnoringBatteryOptimizations(context.getPackageName());
        return check(
                R.string.check_battery,
                done,
                ui.string(R.string.check_battery_why),
                done ? Remedy.BATTERY_SETTINGS : Remedy.EXEMPT_FROM_OPTIMISATION);
    }

    private Check autostart() {
        return new Check(
                R.string.check_autostart,
                State.BY_HAND,
                ui.string(Vendor.ofThisPhone().advice()),
                List.of(Remedy.AUTOSTART_SETTINGS));
    }

    private Check sim() {
        if (!has(Manifest.permission.READ_PHONE_STATE)) {
            return check(R.string.check_sim, false, ui.string(R.string.check_sim_permission), Remedy.ALLOW_PHONE);
        }
        if (gateway.sims().isEmpty()) {
            return check(R.string.check_sim, false, ui.string(R.string.check_sim_missing), Remedy.NETWORK_SETTINGS);
        }
        Sim chosen = gateway.chosenSim();
        return check(
                R.string.check_sim,
                chosen != null,
                chosen == null ? ui.string(R.string.check_sim_choose) : nameOf(ui, chosen),
                Remedy.CHOOSE_SIM);
    }

    private static Check check(int title, boolean done, String advice, Remedy remedy) {
        return new Check(title, done ? State.DONE : State.TO_DO, advice, List.of(remedy));
    }

    private boolean has(String permission) {
        return context.checkSelfPermission(permission) == PackageManager.PERMISSION_GRANTED;
    }
}
