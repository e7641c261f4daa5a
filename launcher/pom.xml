<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jmpirun</groupId>
    <artifactId>jmpirun-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jmpirun-launcher-parent</artifactId>
  <description>The launcher, in modules that point one way: cli, runtime, planning</description>
  <packaging>pom</packaging>

  <modules>
    <module>planning</module>
    <module>runtime</module>
    <module>cli</module>
  </modules>
</project>
