spring:
  application:
    name: sms-phone-bridge
  config:
    import: classpath:sms-common.yml

server:
  port: 8081

management:
  server:
    port: 8085
