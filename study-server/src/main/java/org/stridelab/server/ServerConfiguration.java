package org.stridelab.server;

import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.stridelab.server.storage.Database;

/** The application's root, and what it takes from outside. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableScheduling
class ServerConfiguration {
    @Bean(destroyMethod = "")
    DataSource dataSource(Database database) {
        return database.connections();
    }
}
