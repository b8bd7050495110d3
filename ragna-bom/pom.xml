<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd"
         child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>

  <!-- This is the parent of the build's own POM, so that a game which imports it gets none of the build's settings. -->
  <groupId>org.ragnavoxel</groupId>
  <artifactId>ragna-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Ragnavoxel BOM</name>
  <description>The versions of Ragnavoxel's libraries, and of the LWJGL that they are built on.</description>
  <!-- The project has no site yet. This address, and those of developers and scm, are placeholders. -->
  <url>https://ragnavoxel.org</url>

  <licenses>
    <license>
      <name>MIT</name>
      <url>https://opensource.org/license/mit</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <id>ragnavoxel</id>
      <name>The Ragnavoxel authors</name>
      <url>https://ragnavoxel.org</url>
    </developer>
  </developers>

  <scm child.scm.connection.inherit.append.path="false"
       child.scm.developerConnection.inherit.append.path="false"
       child.scm.url.inherit.append.path="false">
    <connection>scm:git:https://ragnavoxel.org/ragnavoxel.git</connection>
    <developerConnection>scm:git:https://ragnavoxel.org/ragnavoxel.git</developerConnection>
    <url>https://ragnavoxel.org/ragnavoxel</url>
  </scm>

  <properties>
    <lwjgl.version>3.4.3</lwjgl.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.ragnavoxel</groupId>
        <artifactId>ragna-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ragnavoxel</groupId>
        <artifactId>ragna-ecs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ragnavoxel</groupId>
        <artifactId>ragna-voxel</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ragnavoxel</groupId>
        <artifactId>ragna-world</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ragnavoxel</groupId>
        <artifactId>ragna-storage</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ragnavoxel</groupId>
        <artifactId>ragna-render-vulkan</artifactId>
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
        <groupId>org.ragnavoxel</groupId>
        <artifactId>ragna-launcher</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.lwjgl</groupId>
        <artifactId>lwjgl-bom</artifactId>
        <version>${lwjgl.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- "mvn spotless:apply" must find it in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Maven Central takes only signed files. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.8</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>sign</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
