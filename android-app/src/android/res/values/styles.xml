<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="BaseTheme" parent="android:Theme.Material.Light.NoActionBar">
    <item name="android:windowLightStatusBar">true</item>
  </style>

  <style name="AppTheme" parent="BaseTheme">
    <item name="android:windowBackground">@color/page</item>
    <item name="android:statusBarColor">@color/page</item>
    <item name="android:navigationBarColor">@color/navigation_bar</item>
    <item name="android:colorPrimary">@color/accent</item>
    <item name="android:colorAccent">@color/accent</item>
    <item name="android:textColorHint">@color/muted</item>
    <item name="android:windowSoftInputMode">adjustResize|stateHidden</item>
    <item name="android:alertDialogTheme">@style/AppDialog</item>
  </style>

  <style name="AppDialog" parent="android:ThemeOverlay.Material.Dialog.Alert">
    <item name="android:windowBackground">@drawable/dialog</item>
    <item name="android:textAllCaps">false</item>
  </style>

  <style name="Text">
    <item name="android:textColor">@color/ink</item>
    <item name="android:textSize">15sp</item>
    <item name="android:lineSpacingMultiplier">1.1</item>
  </style>

  <style name="Text.Title">
    <item name="android:textSize">26sp</item>
    <item name="android:textStyle">bold</item>
  </style>

  <style name="Text.State">
    <item name="android:textSize">22sp</item>
    <item name="android:textStyle">bold</item>
  </style>

  <style name="Text.Figure">
    <item name="android:textSize">30sp</item>
    <item name="android:fontFamily">sans-serif-medium</item>
    <item name="android:gravity">center</item>
  </style>

  <style name="Text.Strong">
    <item name="android:textSize">16sp</item>
    <item name="android:fontFamily">sans-serif-medium</item>
  </style>

  <style name="Text.Note">
    <item name="android:textSize">13sp</item>
    <item name="android:textColor">@color/muted</item>
  </style>

  <style name="Text.Section">
    <item name="android:textSize">14sp</item>
    <item name="android:textColor">@color/muted</item>
    <item name="android:fontFamily">sans-serif-medium</item>
    <item name="android:paddingStart">4dp</item>
  </style>

  <style name="Text.Badge">
    <item name="android:textSize">12sp</item>
    <item name="android:fontFamily">sans-serif-medium</item>
    <item name="android:paddingHorizontal">10dp</item>
    <item name="android:paddingVertical">4dp</item>
  </style>

  <style name="Text.Choice">
    <item name="android:textSize">13sp</item>
    <item name="android:fontFamily">sans-serif-medium</item>
    <item name="android:gravity">center</item>
    <item name="android:minHeight">44dp</item>
  </style>

  <style name="Text.Button">
    <item name="android:textSize">14sp</item>
    <item name="android:fontFamily">sans-serif-medium</item>
    <item name="android:gravity">center</item>
    <item name="android:minHeight">44dp</item>
    <item name="android:minWidth">72dp</item>
    <item name="android:paddingHorizontal">18dp</item>
    <item name="android:focusable">true</item>
  </style>
</resources>
