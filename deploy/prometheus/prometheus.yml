# For a Prometheus on the machine of `./sms up`, with SMS_PORT at 8080. docs/watching.md has the rest.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: sms
    metrics_path: /actuator/prometheus
    static_configs:
      - targets: ["127.0.0.1:8084"]
        labels: { service: api }
      - targets: ["127.0.0.1:8085"]
        labels: { service: phone-bridge }
      - targets: ["127.0.0.1:8086"]
        labels: { service: dispatcher }
