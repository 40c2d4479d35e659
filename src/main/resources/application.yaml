clinker:
  data-dir: ./data

server:
  address: 127.0.0.1
  tomcat:
    # A client that sends all before it reads still gets to see why its upload was refused.
    max-swallow-size: 64MB
    # For a request's whole head, and for each read or write after that.
    connection-timeout: 30s
    keep-alive-timeout: 60s

spring:
  application:
    name: clinker-service
  main:
    banner-mode: "off"
  threads:
    virtual:
      # A held call or a slow download then costs no platform thread.
      enabled: true
  datasource:
    url: jdbc:sqlite:${clinker.data-dir}/database/jobs.sqlite
  flyway:
    locations: classpath:db/migration/common,classpath:db/migration/{vendor}
    # An upgrade takes place whole or not at all.
    group: true
  servlet:
    multipart:
      # SubmissionReader streams the parts itself.
      enabled: false
  mvc:
    formcontent:
      filter:
        enabled: false
    servlet:
      load-on-startup: 1

management:
  observations:
    enable:
      spring.security: false
  endpoints:
    web:
      exposure:
        include: health,prometheus
  endpoint:
    health:
      probes:
        enabled: true
      group:
        readiness:
          include: readinessState,db

springdoc:
  api-docs:
    enabled: true
  swagger-ui:
    enabled: true
    try-it-out-enabled: true
    validator-url: none
  writer-with-order-by-keys: true
  default-produces-media-type: application/json
  override-with-generic-response: false

logging:
  pattern:
    correlation: "%replace([job %X{job}] ){'\\[job \\] ', ''}"
  level:
    # It logs what it dislikes in a user's payment.
    com.prowidesoftware: "off"
    ca.uhn.hl7v2: warn
    # These quote what they cannot parse, which may be a key, or the records of a body longer than it claimed to be.
    org.apache.coyote.http11.Http11Processor: warn
    org.apache.tomcat.util.http: warn
    org.springframework.web.servlet.resource: error
    org.flywaydb: error
    com.zaxxer.hikari: warn
