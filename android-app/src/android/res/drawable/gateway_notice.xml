<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="24" android:viewportHeight="24">
  <path android:fillColor="#FFFFFFFF" android:fillType="evenOdd"
      android:pathData="M5,3h14q3,0 3,3v9q0,3 -3,3H8l-6,4V6q0,-3 3,-3zM7,9.5v2h6v2.5l4.5,-3.5L13,7v2.5z" />
</vector>
