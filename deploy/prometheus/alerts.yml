groups:
  - name: sms-relay
    rules:
      - alert: SmsServiceDown
        expr: up{job="sms"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} does not answer."
          description: "Run ./sms doctor."

      - alert: SmsNotScraped
        expr: absent(up{job="sms"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Prometheus has no target in the job sms."
          description: "Check the scrape configuration."

      - alert: SmsBrokerDown
        expr: sms_backend_up{backend="rabbitmq"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }} cannot reach RabbitMQ."
          description: "Nothing is accepted or sent meanwhile. Run ./sms doctor."

      - alert: SmsDatabaseDown
        expr: sms_backend_up{backend="mongodb"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }} cannot reach MongoDB."
          description: "Messages wait in the queues meanwhile. Run ./sms doctor."

      - alert: SmsSuccessRateLow
        expr: |
          sum(rate(sms_outcomes_total{status=~"delivered|sent"}[15m])) / sum(rate(sms_outcomes_total{status=~"delivered|sent|failed|expired"}[15m])) < 0.9
          and sum(increase(sms_outcomes_total{status=~"failed|expired"}[15m])) >= 5
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Only {{ $value | humanizePercentage }} of messages get through."
          description: "See ./sms list --status failed."

      - alert: SmsCodesWaiting
        expr: max(sms_queue_messages{queue="sms.send.high"}) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "Urgent messages, such as codes, wait for a dispatcher."
          description: "See docs/rabbitmq.md."

      - alert: SmsQueueGrowing
        expr: |
          max by (queue) (sms_queue_messages{queue!~"sms.delay.*|sms.parked"}) > 1000
          and max by (queue) (deriv(sms_queue_messages[10m])) >= 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.queue }} is long and not shrinking."
          description: "See docs/rabbitmq.md."

      - alert: SmsParked
        expr: max(sms_queue_messages{queue="sms.parked"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} messages are parked."
          description: "See ./sms parked."

      - alert: SmsBreakerOpen
        expr: max(sms_breakers_open) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "A platform, signature or template is broken."
          description: "See ./sms status."

      - alert: SmsPlatformSlow
        expr: histogram_quantile(0.95, sum by (platform, le) (rate(sms_platform_response_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.platform }} answers slowly."
          description: "Check the dispatcher's network and the platform's status page."

      - alert: SmsScheduleLate
        expr: histogram_quantile(0.95, sum by (le) (rate(sms_lateness_seconds_bucket{scheduled="true"}[5m]))) > 60
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Scheduled messages go out over a minute late."
          description: "Look at the send queues, and at the platform's qps."

      - alert: SmsFallingBack
        expr: sum(increase(sms_fallbacks_total[15m])) >= 5
        labels: { severity: warning }
        annotations:
          summary: "Messages move to another channel after failures."
          description: "See ./sms status."

      - alert: SmsUnknownOutcomes
        expr: sum(increase(sms_unknowns_total[15m])) >= 5
        labels: { severity: warning }
        annotations:
          summary: "Attempts end without a clear answer."
          description: "See ./sms list --status unknown."

      - alert: SmsNoPhoneReady
        expr: max(sms_phones_ready) == 0 and max(sms_phones_paired) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "No paired phone can send."
          description: "See ./sms phones list."
