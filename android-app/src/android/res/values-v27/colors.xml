<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="navigation_bar">@color/page</color>
</resources>
