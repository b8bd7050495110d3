<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ragnavoxel</groupId>
    <artifactId>ragnavoxel</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ragna-world</artifactId>
  <description>The application loop, input, the camera, terrain and streaming.</description>

  <dependencies>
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
      <groupId>de.fabmax</groupId>
      <artifactId>physx-jni</artifactId>
      <version>${physx.version}</version>
    </dependency>
    <dependency>
      <groupId>de.fabmax</groupId>
      <artifactId>physx-jni</artifactId>
      <version>${physx.version}</version>
      <classifier>natives-linux</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>de.fabmax</groupId>
      <artifactId>physx-jni</artifactId>
      <version>${physx.version}</version>
      <classifier>natives-windows</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>de.fabmax</groupId>
      <artifactId>physx-jni</artifactId>
      <version>${physx.version}</version>
      <classifier>natives-macos</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>de.fabmax</groupId>
      <artifactId>physx-jni</artifactId>
      <version>${physx.version}</version>
      <classifier>natives-macos-arm64</classifier>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
