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

  <artifactId>ragna-voxel</artifactId>
  <name>Ragnavoxel voxels</name>
  <description>Materials, sparse voxel data, coarsening and meshing.</description>

  <dependencies>
    <dependency>
      <groupId>org.ragnavoxel</groupId>
      <artifactId>ragna-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.joml</groupId>
      <artifactId>joml</artifactId>
      <version>${joml.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- With the 256-bit vectors of most desktop processors. -->
          <execution>
            <id>narrow</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>MesherTest</include>
              </includes>
              <reportNameSuffix>narrow</reportNameSuffix>
              <argLine>${test.jvm.flags} -XX:MaxVectorSize=32</argLine>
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
                <include>QuadCountTest</include>
              </includes>
              <reportNameSuffix>scalar</reportNameSuffix>
              <argLine>--enable-native-access=ALL-UNNAMED</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Other people's files stay out of the project, and are checked where they lie beside it. -->
    <profile>
      <id>public-files</id>
      <activation>
        <file>
          <exists>${basedir}/../../shared/vox/expected.tsv</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>public-files</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>PublicFilesCheck</include>
                  </includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
