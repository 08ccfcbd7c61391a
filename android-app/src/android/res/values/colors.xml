<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="page">#F3F5F9</color>
  <color name="card">#FFFFFF</color>
  <color name="line">#E1E5EC</color>
  <color name="ink">#161C27</color>
  <color name="muted">#5B6576</color>
  <color name="accent">#1F5AD6</color>
  <color name="accent_soft">#E3ECFE</color>
  <color name="on_accent">#FFFFFF</color>
  <color name="good">#0F7044</color>
  <color name="good_soft">#DDF3E7</color>
  <color name="warning">#855200</color>
  <color name="warning_soft">#FDF0D3</color>
  <color name="bad">#B3261E</color>
  <color name="bad_soft">#FCE6E3</color>
  <color name="muted_soft">#E6EAF0</color>
  <color name="launcher">#1F5AD6</color>
  <!-- Android 8.0 cannot darken the buttons of a light navigation bar. -->
  <color name="navigation_bar">#000000</color>
</resources>
