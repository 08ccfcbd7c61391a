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

logging:
  level:
    # Even when the root level is debug: Aliyun's URLs hold numbers and codes.
    org.apache.http: info
