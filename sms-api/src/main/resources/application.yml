spring:
  application:
    name: sms-api
  config:
    import: classpath:sms-common.yml

server:
  port: 8080
  # Aliyun's SDKs put a call's numbers and parameters in the URL.
  max-http-request-header-size: 32KB

management:
  server:
    port: 8084
