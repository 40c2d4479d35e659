apiVersion: v2
name: clinker-service
description: Checks and runs YAML data pipelines over HTTP.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.30.0-0"
