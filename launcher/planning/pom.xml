<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jmpirun</groupId>
    <artifactId>jmpirun-launcher-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jmpirun-planning</artifactId>
  <description>Surveys hosts and decides where and how each rank runs</description>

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
      <artifactId>jmpirun-tuning</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-gpu</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
  </dependencies>
</project>
