<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="24" android:viewportHeight="24">
  <path android:strokeColor="#FFFFFF" android:strokeWidth="2" android:strokeLineCap="round" android:strokeLineJoin="round"
      android:pathData="M4,7h8 M17,7h3 M4,17h3 M12,17h8 M12,7a2.5,2.5 0 1,0 5,0a2.5,2.5 0 1,0 -5,0 M7,17a2.5,2.5 0 1,0 5,0a2.5,2.5 0 1,0 -5,0" />
</vector>
