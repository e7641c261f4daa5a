<?xml version="1.0" encoding="UTF-8"?>
<!--
  A project of your own, built against an installed jmpirun:
    mvn -Djmpirun.home=/opt/jmpirun-0.1.0 package
    jmpirun -n 4 target/pi.jar
-->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>pi</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <jmpirun.home>${project.basedir}/../..</jmpirun.home>
  </properties>

  <repositories>
    <repository>
      <id>jmpirun</id>
      <url>file://${jmpirun.home}/share/maven</url>
    </repository>
  </repositories>

  <dependencies>
    <!-- "provided", because jmpirun puts both on the ranks' class path. -->
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-bindings</artifactId>
      <version>0.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-gpu</artifactId>
      <version>0.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jmpirun</groupId>
      <artifactId>jmpirun-junit</artifactId>
      <version>0.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>pi</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
        <configuration>
          <systemPropertyVariables>
            <!-- Without it, @MpiTest takes the jmpirun on the PATH. -->
            <jmpirun.home>${jmpirun.home}</jmpirun.home>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifest>
              <mainClass>org.example.Pi</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
