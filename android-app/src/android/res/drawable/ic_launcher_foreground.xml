<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
  <path android:strokeColor="#FFFFFF" android:strokeWidth="4" android:strokeLineCap="round" android:strokeLineJoin="round"
      android:pathData="M40,36h28a7,7 0 0,1 7,7v18a7,7 0 0,1 -7,7H49l-9,8v-8a7,7 0 0,1 -7,-7V43a7,7 0 0,1 7,-7z M44,52h19 M57,45l7,7l-7,7" />
</vector>
