<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jmpirun</groupId>
    <artifactId>jmpirun-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jmpirun-mpj</artifactId>
  <description>MPJ Express's API on any MPI library</description>

  <dependencies>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-bindings</artifactId>
      <version>${project.version}</version>
      <!-- The jar holds its own copy. -->
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Both APIs are named mpi. In the jar the bindings move aside, and this one takes the name. -->
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${jmpirun.home}/lib/jmpirun-mpj.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>org.jmpirun:jmpirun-bindings</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>mpi.</pattern>
                  <shadedPattern>org.jmpirun.mpj.engine.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.jmpirun.mpj.api.</pattern>
                  <shadedPattern>mpi.</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
