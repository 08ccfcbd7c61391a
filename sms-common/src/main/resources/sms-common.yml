# Defaults that the three services share. docs/settings.md lists what users set.
server:
  address: 127.0.0.1
  shutdown: graceful
  tomcat:
    connection-timeout: 10s
    keep-alive-timeout: 75s
    max-keep-alive-requests: -1
    # A connection in the middle of a request holds about 110 KiB of buffers.
    max-connections: 800
    accept-count: 1000
    # A client that is cut off while it sends never sees its refusal. WatchedProtocol limits the time instead.
    max-swallow-size: -1

management:
  server:
    address: 127.0.0.1
  endpoints:
    web:
      exposure:
        include: health,prometheus
  endpoint:
    health:
      probes:
        enabled: true
      group:
        readiness:
          include: readinessState,rabbit,mongo

spring:
  autoconfigure:
    # Each of these would do work for every request, command, delivery or log call, and nothing reads the result.
    exclude:
      - org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration
      - org.springframework.boot.micrometer.metrics.autoconfigure.logging.logback.LogbackMetricsAutoConfiguration
      - org.springframework.boot.amqp.autoconfigure.metrics.RabbitMetricsAutoConfiguration
      - org.springframework.boot.mongodb.autoconfigure.metrics.MongoMetricsAutoConfiguration
      - org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration
      # MongoMapping sets up Spring Data. Scanning for entities and repositories would only slow the start.
      - org.springframework.boot.data.mongodb.autoconfigure.DataMongoAutoConfiguration
      - org.springframework.boot.data.mongodb.autoconfigure.DataMongoRepositoriesAutoConfiguration
      - org.springframework.boot.data.autoconfigure.metrics.DataRepositoryMetricsAutoConfiguration
      - org.springframework.boot.data.autoconfigure.web.DataWebAutoConfiguration
      # ProblemValve answers in its place.
      - org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
  main:
    banner-mode: "off"
  threads:
    virtual:
      enabled: true
  mvc:
    publish-request-handled-events: false
    formcontent:
      filter:
        enabled: false
  servlet:
    multipart:
      enabled: false
  web:
    resources:
      add-mappings: false
  mongodb:
    uri: ${sms.mongodb-url}
  rabbitmq:
    addresses: ${sms.amqp-url}
    connection-timeout: 3s
    requested-heartbeat: 15s
    channel-rpc-timeout: 30s

logging:
  config: classpath:sms-logback.xml
  pattern:
    console: "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0} %replace([%X{message}] ){'^\\[\\] $', ''}%msg%n"
  charset:
    console: UTF-8
  level:
    root: warn
    org.smsrelay: info
    # These quote the path or the bytes of a bad request, which may hold a number.
    org.springframework.web.servlet.PageNotFound: error
    org.apache.coyote: error
