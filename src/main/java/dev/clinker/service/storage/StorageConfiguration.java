package dev.clinker.service.storage;

import com.zaxxer.hikari.HikariDataSource;
import dev.clinker.service.settings.DataDirectory;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.StringUtils;

@Configuration(proxyBeanMethods = false)
class StorageConfiguration {

    @Bean
    HikariDataSource dataSource(Database database) {
        return database.pool();
    }

    @Bean
    FileStore fileStore(S3Settings s3, DataDirectory data) throws IOException {
        return StringUtils.hasText(s3.bucket())
                ? new S3FileStore(s3.connect(), s3.bucket(), s3.root(), S3Writer.PART_BYTES)
                : new LocalFileStore(data);
    }
}
