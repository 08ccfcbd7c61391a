<?xml version="1.0" encoding="UTF-8"?>
<!-- What Android's own build would do. The pom runs each target in its phase. -->
<project>
  <property name="framework" value="${org.robolectric:android-all:jar}"/>

  <target name="resources" description="Compiles the manifest and resources, and writes R.">
    <mkdir dir="${work}"/>
    <exec executable="sh" failonerror="true">
      <arg line="src/build/aapt2.sh compile --dir src/android/res -o"/>
      <arg file="${work}/resources.zip"/>
    </exec>
    <exec executable="sh" failonerror="true">
      <arg line="src/build/aapt2.sh link --manifest src/android/AndroidManifest.xml -0 arsc"/>
      <!-- Debian's aapt2 does not know the property element, and keeps it only when told to warn. -->
      <arg value="--warn-manifest-validation"/>
      <arg line="--min-sdk-version ${min-sdk} --target-sdk-version ${target-sdk}"/>
      <arg line="--version-code 1 --version-name ${project.version}"/>
      <arg line="-I '${framework}' --java '${work}/r' -o '${work}/resources.apk' '${work}/resources.zip'"/>
      <redirector>
        <outputfilterchain>
          <linecontains negate="true">
            <contains value="Unknown chunk type"/>
          </linecontains>
        </outputfilterchain>
      </redirector>
    </exec>
    <!-- An R that is as before keeps its date, so that nothing is compiled again. -->
    <copy todir="${project.build.directory}/generated-sources/r" overwrite="true">
      <fileset dir="${work}/r">
        <different targetdir="${project.build.directory}/generated-sources/r"/>
      </fileset>
    </copy>
  </target>

  <target name="test-class-path" description="Unpacks Robolectric's two AARs, and says how to start a JVM for it.">
    <unzip src="${androidx.test:monitor:aar}" dest="${work}/monitor"/>
    <unzip src="${androidx.test.espresso:espresso-idling-resource:aar}" dest="${work}/idling"/>
    <pathconvert property="class-path">
      <path refid="maven.test.classpath"/>
      <path location="${work}/monitor/classes.jar"/>
      <path location="${work}/idling/classes.jar"/>
    </pathconvert>
    <!-- Maven fetches the two Androids, so that Robolectric downloads nothing itself. -->
    <property name="androids" value="${settings.localRepository}/org/robolectric/android-all-instrumented"/>
    <mkdir dir="${project.build.testOutputDirectory}"/>
    <propertyfile file="${project.build.testOutputDirectory}/robolectric-deps.properties">
      <entry key="org.robolectric:android-all-instrumented:${android-26.version}"
             value="${androids}/${android-26.version}/android-all-instrumented-${android-26.version}.jar"/>
      <entry key="org.robolectric:android-all-instrumented:${android-35.version}"
             value="${androids}/${android-35.version}/android-all-instrumented-${android-35.version}.jar"/>
    </propertyfile>
    <!-- For whole-system tests: java @robolectric.args MainClass -->
    <echo file="${project.build.directory}/robolectric.args">${robolectric.flags} -cp "${class-path}"</echo>
  </target>
</project>
