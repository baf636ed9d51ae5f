<configuration>
  <!-- Standard output is for results. -->
  <appender name="errors" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="ch.qos.logback.core.encoder.LayoutWrappingEncoder">
      <layout class="org.stridelab.server.web.DiscreetLog">
        <pattern>%d{ISO8601, UTC}Z %level %logger{30}: %msg%n</pattern>
      </layout>
    </encoder>
  </appender>
  <!-- Flyway warns of every H2 that is newer than the ones it was tested with. -->
  <logger name="org.flywaydb.core.internal.database.base.Database" level="ERROR"/>
  <!-- It warns of each connection that an outage has closed. -->
  <logger name="com.zaxxer.hikari.pool" level="ERROR"/>
  <!-- It takes the pool's threads for a leak, since the database is closed after Tomcat. -->
  <logger name="org.apache.catalina.loader.WebappClassLoaderBase" level="ERROR"/>
  <!-- Its remarks on an uploaded workbook may quote the cells. -->
  <logger name="org.apache.poi" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="errors"/>
  </root>
</configuration>
