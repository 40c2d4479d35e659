image:
  # Build it from docker/Dockerfile, and push it where the cluster can pull it.
  repository: clinker-service
  # The chart's appVersion, if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# More than one needs `database` and `s3`.
replicas: 1

security:
  # A Secret with an entry for each owner, whose value is their API key. If empty, the chart makes one with a random
  # key for each of `owners`, and keeps those keys across upgrades.
  existingSecret: ""
  owners: [admin]
  # Who sees everyone's jobs: owners of keys, or `oidc:SUBJECT`.
  admins: []
  oidc:
    issuer: ""
    audience: ""

# Set both `database` and `s3`, or neither. With neither, jobs are kept on `persistence`.
database:
  # Such as jdbc:postgresql://postgres/clinker
  url: ""
  # A Secret with `username` and `password`.
  existingSecret: ""
s3:
  bucket: ""
  region: us-east-1
  endpoint: ""
  pathStyle: false
  prefix: ""
  # A Secret with `access-key` and `secret-key`.
  existingSecret: ""
  # Instead of that, use the role of the service account.
  ambientCredentials: false

persistence:
  # The claim that the chart makes outlives the release.
  existingClaim: ""
  # Give it for an existing claim too, since the limits on disk follow from it.
  size: 100Gi
  storageClass: ""

# With `database` and `s3`: each pod's room for the uploads, outputs and spill files of the jobs at hand.
# The pod requests that much ephemeral storage.
scratchSize: 100Gi

# Settings under `clinker.limits`, such as {job-time: 1h, upload-size: 5GB, preview: {time: 10s}}. Those on disk
# that are not set here follow from `scratchSize` or `persistence.size`.
limits: {}
# Places that jobs may read from and deliver to, by name. Each has a bucket, or a claim that every pod mounts:
#   landing:
#     owners: [treasury]
#     s3: {bucket: acme-landing, prefix: trades, existingSecret: landing-keys}    # the values of `s3` above
#   outbox:
#     owners: [treasury]
#     writable: true
#     existingClaim: outbox
stores: {}
# More entries for the container's `env`.
extraEnv: []

resources:
  requests:
    cpu: "1"
    memory: 2Gi
  limits:
    # The JVM counts its cores by this, and so its workers and `running-jobs`.
    cpu: "2"
    memory: 2Gi

service:
  type: ClusterIP
  port: 80

serviceAccount:
  annotations: {}
  # Only a Spark driver needs the token, to start its executors' pods.
  mountToken: false

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  # Lift the controller's limits on body size and time here, and turn its buffering off.
  annotations: {}

autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 10
  targetCpuUtilization: 70

disruptionBudget:
  enabled: false
  maxUnavailable: 1

serviceMonitor:
  enabled: false
  # Whose API key it scrapes with. Give it an owner of its own, in `security.owners` or the existing Secret.
  owner: metrics
  interval: 30s
  labels: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
