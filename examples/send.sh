#!/bin/sh
# Sends a login code over HTTP: sh examples/send.sh 13800138000
# The idempotency key makes the retries safe. Use the id of what the message is about, such as a login.
curl --silent --show-error --fail-with-body --retry 5 "$SMS_URL/v1/messages" \
  -H "Authorization: Bearer $SMS_API_KEY" \
  -H "Content-Type: application/json" \
  -H "Idempotency-Key: login-$1-$(date +%s)" \
  -d '{"to": "'"$1"'", "template": "login-code", "params": {"code": "042917"}}'
