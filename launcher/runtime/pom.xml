<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jmpirun</groupId>
    <artifactId>jmpirun-launcher-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jmpirun-runtime</artifactId>
  <description>Starts agents and ranks, and runs a planned job to its end</description>

  <dependencies>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-base</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-providers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-planning</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.mwiede</groupId>
      <artifactId>jsch</artifactId>
      <version>2.28.8</version>
    </dependency>
  </dependencies>
</project>
