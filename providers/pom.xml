<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jmpirun</groupId>
    <artifactId>jmpirun-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jmpirun-providers</artifactId>
  <description>Fabric ports, MPI installations and the choice of a provider</description>

  <dependencies>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-base</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-bindings</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
