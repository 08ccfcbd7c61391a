<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="gateway_channel_running">Running</string>
  <string name="gateway_running">The SMS gateway is on</string>
  <string name="gateway_connecting">Connecting…</string>
  <string name="gateway_connected">Connected to the server</string>
  <string name="gateway_no_network">Cannot reach the server; still trying</string>
  <string name="gateway_untrusted">The server\'s certificate is not trusted. Pair again.</string>
  <string name="gateway_revoked">The server has revoked this phone. Pair again.</string>
  <string name="gateway_paused">Sending is paused</string>
  <string name="gateway_pause_failures">Five messages in a row failed. Check the signal and the SIM\'s credit, then resume.</string>
  <string name="gateway_pause_no_permission">The SMS or Phone permission is missing. The checklist shows how to grant it.</string>
  <string name="gateway_pause_no_sim">The chosen SIM is not in the phone, or none is chosen. Put it back, or choose one in the settings.</string>
  <string name="gateway_test_text">A test from SMS Relay: this phone can send.</string>
</resources>
