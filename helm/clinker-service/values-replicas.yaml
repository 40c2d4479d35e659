# An example: several replicas, with every optional part.
autoscaling:
  enabled: true
disruptionBudget:
  enabled: true

database:
  url: jdbc:postgresql://postgres/clinker
  existingSecret: clinker-database
s3:
  bucket: clinker-jobs
  existingSecret: clinker-s3

security:
  owners: [admin, metrics]
  admins: [admin]
  oidc:
    issuer: https://id.example
    audience: clinker
serviceMonitor:
  enabled: true

limits:
  upload-size: 5GB
  record-steps: 20000000

ingress:
  enabled: true
  host: clinker.example
  tlsSecret: clinker-tls

stores:
  landing:
    owners: [admin]
    s3: {bucket: landing, prefix: trades, existingSecret: landing-keys}
  month-end:
    owners: [admin]
    writable: true
    existingClaim: month-end
