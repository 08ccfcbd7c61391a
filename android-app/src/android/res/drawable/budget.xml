<?xml version="1.0" encoding="utf-8"?>
<layer-list xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@android:id/background">
    <shape>
      <solid android:color="@color/muted_soft" />
      <corners android:radius="4dp" />
    </shape>
  </item>
  <item android:id="@android:id/progress">
    <scale android:scaleWidth="100%">
      <shape>
        <solid android:color="@color/accent" />
        <corners android:radius="4dp" />
      </shape>
    </scale>
  </item>
</layer-list>
