package org.smsrelay.phone.screens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.app.NotificationManager;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Build;
import android.provider.Settings;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.shadows.ShadowBuild;

@RunWith(RobolectricTestRunner.class)
public class ChecklistScreenTest {
    private final User user = new User();

    @Before
    public void open() {
        user.opensTheApp();
        user.taps("Checklist");
    }

    @Test
    public void itemsTurnDoneAsThePhoneIsSetUp() throws Exception {
        assertThat(user.sees()).contains("SMS permission\nTo do", "Battery optimisation\nTo do", "SIM\nTo do");
        assertThat(user.sees().contains("Allow restricted settings")).isEqualTo(Build.VERSION.SDK_INT >= 35);

        user.grantsEverything();
        user.waitsFor("Insert a SIM");
        user.insertsSims("China Mobile");
        user.waitsFor("SIM\nDone");
        assertThat(user.sees()).doesNotContain("To do").contains("Autostart\nCheck by hand");
    }

    @Test
    public void aPermissionThatAndroidNoLongerAsksForLeadsToAppInfo() {
        user.taps("Allow", "SMS permission");
        var request = shadowOf(user.window.get()).getLastRequestedPermission();
        assertThat(request.requestedPermissions).containsExactly(Manifest.permission.SEND_SMS);

        user.window.get().onRequestPermissionsResult(request.requestCode, request.requestedPermissions, new int[] {
            PackageManager.PERMISSION_DENIED
        });
        assertThat(user.isLedTo().getAction()).isEqualTo(Settings.ACTION_APPLICATION_DETAILS_SETTINGS);
    }

    @Test
    public void batteryAndNotificationsLeadToAndroid() throws Exception {
        user.taps("Allow", "Battery optimisation");
        assertThat(user.isLedTo().getAction()).isEqualTo(Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS);

        user.grantsEverything();
        shadowOf(user.app.getSystemService(NotificationManager.class)).setNotificationsEnabled(false);
        user.waitsFor("Notifications\nTo do");
        user.taps("Open", "Notifications");
        assertThat(user.isLedTo().getAction()).isEqualTo(Settings.ACTION_APP_NOTIFICATION_SETTINGS);
    }

    @Test
    public void autostartLeadsToTheMakersPageOrElseToAppInfo() {
        ShadowBuild.setManufacturer("Xiaomi");
        user.taps("Open", "Autostart");
        assertThat(user.isLedTo().getComponent().getPackageName()).isEqualTo("com.miui.securitycenter");

        var appInfo = new ComponentName("com.android.settings", "AppInfo");
        var filter = new android.content.IntentFilter(Settings.ACTION_APPLICATION_DETAILS_SETTINGS);
        filter.addCategory(Intent.CATEGORY_DEFAULT);
        filter.addDataScheme("package");
        shadowOf(user.app.getPackageManager()).addActivityIfNotPresent(appInfo);
        shadowOf(user.app.getPackageManager()).addIntentFilterForActivity(appInfo, filter);
        shadowOf(user.app).checkActivities(true);
        user.taps("Open", "Autostart");
        assertThat(user.isLedTo().getAction()).isEqualTo(Settings.ACTION_APPLICATION_DETAILS_SETTINGS);
    }
}
