package dev.clinker.service.job.run;

import dev.clinker.engine.Engine;
import dev.clinker.service.settings.Limits;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class EngineConfiguration {

    /** One for all jobs, so that together they keep the cores busy and no more. */
    @Bean
    Engine engine(Limits limits) {
        return new Engine(Runtime.getRuntime().availableProcessors(), limits.memoryPerJob() * limits.jobsAtOnce());
    }
}
