<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.smsrelay.phone">
  <application android:allowBackup="false" android:label="@string/app_name" />
</manifest>
