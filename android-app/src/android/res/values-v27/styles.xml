<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="BaseTheme" parent="android:Theme.Material.Light.NoActionBar">
    <item name="android:windowLightStatusBar">true</item>
    <item name="android:windowLightNavigationBar">true</item>
  </style>
</resources>
