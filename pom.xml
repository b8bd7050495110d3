<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ragnavoxel</groupId>
    <artifactId>ragna-bom</artifactId>
    <version>0.2.0</version>
    <relativePath>ragna-bom</relativePath>
  </parent>

  <artifactId>ragnavoxel</artifactId>
  <packaging>pom</packaging>

  <name>Ragnavoxel</name>
  <description>A voxel engine for the JVM with centimetre voxels.</description>

  <modules>
    <module>ragna-bom</module>
    <module>ragna-core</module>
    <module>ragna-ecs</module>
    <module>ragna-voxel</module>
    <module>ragna-world</module>
    <module>ragna-storage</module>
    <module>ragna-render-vulkan</module>
    <module>ragna-import</module>
    <module>ragna-ui</module>
    <module>ragna-nav</module>
    <module>ragna-net</module>
    <module>ragna-launcher</module>
    <module>ragna-maven-plugin</module>
    <module>ragna-bench</module>
    <module>examples</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <!-- The commit of the last release, whose docs and examples ReleaseTest holds the libraries to. -->
    <api.baseline>6392aa85e68422dfde784f8079b4b5a81366945b</api.baseline>
    <physx.version>2.4.1</physx.version>
    <joml.version>1.10.9</joml.version>
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/checks/generated-.*</errorprone>
    <!-- What every module's tests include, as seen from a module. -->
    <shared.tests>${project.basedir}/../src/test</shared.tests>
    <test.jvm.flags>--add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED -Xmx2g -Xmn256m -XX:+UseSerialGC</test.jvm.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
    <testResources>
      <testResource>
        <directory>src/test/resources</directory>
      </testResource>
      <testResource>
        <directory>${shared.tests}/resources</directory>
      </testResource>
    </testResources>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.7.0</version>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>[25,)</version>
                  <message>Maven runs on Java ${java.version}, and Ragnavoxel needs 25. Point JAVA_HOME at a JDK 25, or use scripts/play or scripts/test, which find or install one.</message>
                </requireJavaVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <!-- "classfile" objects to the age of JOML's own class files. -->
            <arg>-Xlint:all,-incubating,-processing,-classfile</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
                <root>${shared.tests}/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <argLine>${test.jvm.flags}</argLine>
          <properties>
            <configurationParameters>
              jqwik.database = target/jqwik-database
              jqwik.reporting.onlyfailures = true
              junit.jupiter.execution.timeout.default = 5m
              junit.jupiter.extensions.autodetection.enabled = true
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <!-- "missing" rejects nothing. It only asks for a tag on every parameter and result. -->
          <doclint>all,-missing</doclint>
          <quiet>true</quiet>
          <notimestamp>true</notimestamp>
          <use>false</use>
          <detectOfflineLinks>false</detectOfflineLinks>
          <excludePackageNames>*.internal:*.internal.*</excludePackageNames>
          <!-- For the one site of all libraries: mvn javadoc:aggregate -->
          <skippedModules>ragna-launcher,ragna-maven-plugin,ragna-bench,examples</skippedModules>
          <additionalOptions>
            <option>--no-fonts</option>
          </additionalOptions>
          <additionalJOptions>
            <option>-J-XX:TieredStopAtLevel=1</option>
            <option>-J-XX:+UseSerialGC</option>
          </additionalJOptions>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
              <include>starter/src/**/*.java</include>
            </includes>
            <googleJavaFormat>
              <version>1.36.1</version>
              <style>AOSP</style>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Sources and Javadoc. They come after "package", which is as far as scripts/play builds, and before signing. -->
    <profile>
      <id>library</id>
      <activation>
        <file>
          <exists>src/main/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <phase>post-integration-test</phase>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <executions>
              <execution>
                <phase>post-integration-test</phase>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- "mvn -Pplay" builds the game and runs it. -->
    <profile>
      <id>play</id>
      <build>
        <defaultGoal>compile</defaultGoal>
      </build>
    </profile>

    <!-- The format check, Error Prone on all code, and NullAway on the source alone. -->
    <profile>
      <id>checks</id>
      <build>
        <directory>${project.basedir}/target/checks</directory>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -Xep:RequireExplicitNullMarking:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
