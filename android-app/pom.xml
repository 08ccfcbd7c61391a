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

  <build>
    <plugins>
      <!-- The jar is the engine alone. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <includes>
            <include>org/smsrelay/phone/engine/**</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The Android shell round the engine, its tests and the APK: see docs/building-the-app.md. -->
    <profile>
      <id>android</id>
      <activation>
        <property>
          <name>!skipApk</name>
        </property>
      </activation>

      <properties>
        <min-sdk>26</min-sdk>
        <target-sdk>35</target-sdk>
        <android-26.version>8.0.0_r4-robolectric-r1-i7</android-26.version>
        <android-35.version>15-robolectric-14663667-2-i7</android-35.version>
        <work>${project.build.directory}/android</work>
        <robolectric.flags>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Drobolectric.graphicsMode=NATIVE --enable-native-access=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.security=ALL-UNNAMED --add-opens=java.base/java.text=ALL-UNNAMED --add-opens=java.base/jdk.internal.access=ALL-UNNAMED</robolectric.flags>
      </properties>

      <!-- Central first: Google's is asked only for what Central lacks. -->
      <repositories>
        <repository>
          <id>central</id>
          <url>https://repo.maven.apache.org/maven2</url>
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </repository>
        <repository>
          <id>google</id>
          <url>https://dl.google.com/dl/android/maven2</url>
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>central</id>
          <url>https://repo.maven.apache.org/maven2</url>
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </pluginRepository>
        <pluginRepository>
          <id>google</id>
          <url>https://dl.google.com/dl/android/maven2</url>
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </pluginRepository>
      </pluginRepositories>

      <dependencies>
        <!-- Both the class path and the framework's resources. Debian's aapt2 cannot read a newer one. -->
        <dependency>
          <groupId>org.robolectric</groupId>
          <artifactId>android-all</artifactId>
          <version>14-robolectric-10818077</version>
          <scope>provided</scope>
        </dependency>
        <dependency>
          <groupId>org.robolectric</groupId>
          <artifactId>robolectric</artifactId>
          <version>4.18.1</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.junit.vintage</groupId>
          <artifactId>junit-vintage-engine</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>

      <build>
        <testResources>
          <testResource>
            <directory>src/android-test/resources</directory>
            <filtering>true</filtering>
          </testResource>
        </testResources>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>resources</id>
                <phase>generate-sources</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <ant antfile="src/build/steps.xml" target="resources" inheritRefs="true"/>
                  </target>
                </configuration>
              </execution>
              <execution>
                <id>test-class-path</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <ant antfile="src/build/steps.xml" target="test-class-path" inheritRefs="true"/>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>shell</id>
                <goals>
                  <goal>add-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>src/android/java</source>
                    <source>${project.build.directory}/generated-sources/r</source>
                  </sources>
                </configuration>
              </execution>
              <execution>
                <id>shell-tests</id>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>src/android-test/java</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <!-- Android's classes refer to annotations that are not in its jar. -->
                <arg>-Xlint:-classfile</arg>
              </compilerArgs>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>lib</id>
                <phase>none</phase>
              </execution>
              <execution>
                <id>android-26</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>get</goal>
                </goals>
                <configuration>
                  <artifact>org.robolectric:android-all-instrumented:${android-26.version}</artifact>
                  <transitive>false</transitive>
                  <skip>${maven.test.skip}</skip>
                </configuration>
              </execution>
              <execution>
                <id>android-35</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>get</goal>
                </goals>
                <configuration>
                  <artifact>org.robolectric:android-all-instrumented:${android-35.version}</artifact>
                  <transitive>false</transitive>
                  <skip>${maven.test.skip}</skip>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <argLine>${robolectric.flags}</argLine>
              <additionalClasspathElements>
                <element>${work}/monitor/classes.jar</element>
                <element>${work}/idling/classes.jar</element>
              </additionalClasspathElements>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
