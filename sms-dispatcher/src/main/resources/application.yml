spring:
  application:
    name: sms-dispatcher
  config:
    import: classpath:sms-common.yml

server:
  port: 8083

management:
  server:
    port: 8086
