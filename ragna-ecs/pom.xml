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

  <artifactId>ragna-ecs</artifactId>
  <name>Ragnavoxel ECS</name>
  <description>An archetype ECS on off-heap chunks.</description>

  <dependencies>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludes>
                <exclude>MemoryTest</exclude>
                <exclude>**/*$*</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- What the JIT leaves allocated depends on what ran before, and on when it compiles. -->
          <execution>
            <id>allocation</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>MemoryTest</include>
              </includes>
              <argLine>${test.jvm.flags} -Xbatch</argLine>
            </configuration>
          </execution>
          <!-- Without the vector module. -->
          <execution>
            <id>scalar</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>Bulk*Test</include>
              </includes>
              <reportNameSuffix>scalar</reportNameSuffix>
              <argLine>--enable-native-access=ALL-UNNAMED</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
