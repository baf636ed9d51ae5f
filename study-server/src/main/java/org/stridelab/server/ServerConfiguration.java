package org.stridelab.server;

import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.stridelab.protocols.jackson.JacksonJson;
import org.stridelab.server.storage.Database;
import tools.jackson.databind.json.JsonMapper;

/** The application's root, and what it takes from outside. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableScheduling
class ServerConfiguration {
    @Bean(destroyMethod = "")
    DataSource dataSource(Database database) {
        return database.connections();
    }

    /** The API speaks the stations' JSON, which refuses a missing field. A message's constructor checks the rest. */
    @Bean
    JsonMapper jsonMapper() {
        return JacksonJson.mapper();
    }
}
