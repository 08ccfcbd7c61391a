"""Sends a login code over HTTP and waits for its outcome: python3 examples/send.py 13800138000"""

import json
import os
import sys
import time
import urllib.error
import urllib.request
import uuid


def call(path, body=None, headers=()):
    request = urllib.request.Request(
        os.environ["SMS_URL"] + path,
        data=json.dumps(body).encode() if body else None,
        headers={
            "Authorization": "Bearer " + os.environ["SMS_API_KEY"],
            "Content-Type": "application/json",
            **dict(headers),
        },
    )
    try:
        with urllib.request.urlopen(request, timeout=30) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])


# After a 503 or a lost answer, the same request under the same key sends nothing twice.
message = call(
    "/v1/messages",
    {"to": sys.argv[1], "template": "login-code", "params": {"code": "042917"}},
    {"Idempotency-Key": str(uuid.uuid4())},
)["messages"][0]

while message["status"] not in ("sent", "delivered", "failed", "expired", "cancelled", "dry_run", "unknown"):
    time.sleep(1)
    message = call("/v1/messages/" + message["id"])
print(message["id"], message["status"])
