package org.stridelab.server;

import jakarta.persistence.EntityManagerFactory;
import java.time.Clock;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.orm.jpa.JpaTransactionManager;

/** The application's root, and what it takes from outside. */
@SpringBootApplication(proxyBeanMethods = false)
class ServerConfiguration {
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    JpaTransactionManager transactionManager(EntityManagerFactory factory, JdbcClient jdbc, Environment environment) {
        return environment.getRequiredProperty("spring.datasource.url").startsWith("jdbc:h2:")
                ? new SyncingTransactionManager(factory, jdbc)
                : new JpaTransactionManager(factory);
    }
}
