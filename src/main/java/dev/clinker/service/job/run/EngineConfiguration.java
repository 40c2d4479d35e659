package dev.clinker.service.job.run;

import dev.clinker.engine.Engine;
import dev.clinker.service.settings.ClusterSettings;
import dev.clinker.service.settings.Limits;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

@Configuration(proxyBeanMethods = false)
class EngineConfiguration {

    @Bean
    ClusterSettings clusterSettings(Environment environment) {
        return ClusterSettings.from(Binder.get(environment));
    }

    /** One for all jobs, so that together they keep the cores busy and no more. */
    @Bean
    Engine engine(Limits limits) {
        return new Engine(Runtime.getRuntime().availableProcessors(), limits.memoryPerJob() * limits.jobsAtOnce());
    }
}
