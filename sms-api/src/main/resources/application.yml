spring:
  application:
    name: sms-api
  config:
    import: classpath:sms-common.yml

server:
  port: 8080

management:
  server:
    port: 8084
