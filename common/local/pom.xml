<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.postern</groupId>
    <artifactId>postern</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>postern-local</artifactId>
  <description>A Space on one machine: its home, its PostgreSQL and the supervisor of its processes.</description>

  <properties>
    <postgresql.platform>linux-amd64</postgresql.platform>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.postern</groupId>
      <artifactId>postern-builder</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.postern</groupId>
      <artifactId>postern-crypto</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- A local Space: PostgreSQL's programs, the format they are packed in, and the driver that creates the roles. -->
    <dependency>
      <groupId>io.zonky.test.postgres</groupId>
      <artifactId>embedded-postgres-binaries-${postgresql.platform}</artifactId>
      <version>18.7.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.10</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <!-- The driver's annotations, without which javac warns. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>arm64</id>
      <activation>
        <os>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <postgresql.platform>linux-arm64v8</postgresql.platform>
      </properties>
    </profile>
  </profiles>
</project>
