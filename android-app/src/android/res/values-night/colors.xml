<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="page">#0F1319</color>
  <color name="card">#1B212B</color>
  <color name="line">#2C3441</color>
  <color name="ink">#E9EDF4</color>
  <color name="muted">#9DA8B9</color>
  <color name="accent">#93B6FF</color>
  <color name="accent_soft">#213354</color>
  <color name="on_accent">#0B1E45</color>
  <color name="good">#74D9A5</color>
  <color name="good_soft">#153527</color>
  <color name="warning">#F4C36A</color>
  <color name="warning_soft">#3A2D12</color>
  <color name="bad">#FFA49B</color>
  <color name="bad_soft">#45201E</color>
  <color name="muted_soft">#28303C</color>
</resources>
