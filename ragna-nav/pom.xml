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

  <artifactId>ragna-nav</artifactId>
  <name>Ragnavoxel navigation</name>
  <description>Navigation meshes from voxels, paths, and agents that follow them.</description>

  <dependencies>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-world</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.errorprone</groupId>
      <artifactId>error_prone_annotations</artifactId>
      <version>2.53.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.recast4j</groupId>
      <artifactId>recast</artifactId>
      <version>1.5.5</version>
    </dependency>
  </dependencies>
</project>
