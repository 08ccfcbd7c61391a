<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <include resource="org/springframework/boot/logging/logback/console-appender.xml"/>

  <!-- Sending does not wait for the disk: once this is four fifths full, it drops what is below a warning. -->
  <appender name="ASYNC" class="ch.qos.logback.classic.AsyncAppender">
    <queueSize>16384</queueSize>
    <appender-ref ref="CONSOLE"/>
  </appender>

  <root>
    <appender-ref ref="ASYNC"/>
  </root>
</configuration>
