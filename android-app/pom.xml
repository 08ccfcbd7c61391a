<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.smsrelay</groupId>
    <artifactId>sms-relay</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>android-app</artifactId>
  <description>The gateway app that sends from a SIM.</description>

  <properties>
    <java.version>17</java.version>
  </properties>

  <dependencies>
    <!-- Android's own org.json, for running the engine on a JVM. -->
    <dependency>
      <groupId>com.vaadin.external.google</groupId>
      <artifactId>android-json</artifactId>
      <version>0.0.20131108.vaadin1</version>
    </dependency>
  </dependencies>
</project>
