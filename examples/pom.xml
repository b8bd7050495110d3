<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ragnavoxel</groupId>
    <artifactId>ragnavoxel</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ragna-examples</artifactId>
  <name>Ragnavoxel examples</name>
  <description>The example game, the viewer, the samples, and the tests of the whole project.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <import.scope>provided</import.scope>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-render-vulkan</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-storage</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-import</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-ui</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-nav</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-net</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- For "install", which reaches this module when the libraries are in the local repository. -->
    <profile>
      <id>installed</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>installed</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>*IT</include>
                  </includes>
                  <systemPropertyVariables>
                    <maven.home>${maven.home}</maven.home>
                    <installed.repository>${settings.localRepository}</installed.repository>
                    <installed.version>${project.version}</installed.version>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- scripts/play for a machine with no bash: mvn -Pplay [-Dexample=samples.Bodies] [-Dargs=OPTIONS] -->
    <profile>
      <id>play</id>
      <properties>
        <example>game.Main</example>
        <args/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <commandlineArgs>"@${project.basedir}/../scripts/lib/jvm.options" -cp %classpath org.ragnavoxel.examples.${example} ${args}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- What scripts/bundle runs. -->
    <profile>
      <id>bundle</id>
      <!-- Only the viewer opens files that need the importers. -->
      <dependencies>
        <dependency>
          <groupId>org.ragnavoxel</groupId>
          <artifactId>ragna-import</artifactId>
          <version>${project.version}</version>
          <scope>${import.scope}</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.ragnavoxel</groupId>
            <artifactId>ragna-maven-plugin</artifactId>
            <version>${project.version}</version>
            <executions>
              <execution>
                <goals>
                  <goal>bundle</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
