# promtool test rules alerts.test.yml
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="sms", service="api", instance="a"}', values: 1 1 0 0 0 }
      - { series: 'sms_backend_up{service="dispatcher", backend="rabbitmq"}', values: 1 1 0 0 0 }
      - { series: 'sms_backend_up{service="dispatcher", backend="mongodb"}', values: 1 1 1 1 1 }
      - { series: 'sms_outcomes_total{status="delivered"}', values: 0+10x30 }
      - { series: 'sms_outcomes_total{status="failed"}', values: 0+10x30 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - { labels: '{alertname="SmsServiceDown"}', value: 1 }
          - { labels: '{alertname="SmsBrokerDown"}', value: 1 }
    alert_rule_test:
      - alertname: SmsSuccessRateLow
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Only 50% of messages get through.
              description: See ./sms list --status failed.
