<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.postern</groupId>
    <artifactId>postern</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>credential-svc</artifactId>
  <description>Keeps credentials sealed in PostgreSQL.</description>

  <dependencies>
    <dependency>
      <groupId>dev.postern</groupId>
      <artifactId>postern-audit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.postern</groupId>
      <artifactId>postern-outbound</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Lets a unit test read settings into a mapping, which Quarkus otherwise generates at build time. -->
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>.</directory>
        <includes>
          <include>shimpz.driver.toml</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
