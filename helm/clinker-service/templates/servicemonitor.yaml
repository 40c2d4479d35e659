{{- if .Values.serviceMonitor.enabled -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "clinker.name" . }}
  labels:
    {{- include "clinker.labels" . | nindent 4 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "clinker.selector" . | nindent 6 }}
  endpoints:
    - targetPort: management
      path: /actuator/prometheus
      interval: {{ .Values.serviceMonitor.interval }}
      authorization:
        credentials:
          name: {{ include "clinker.keysSecret" . }}
          key: {{ .Values.serviceMonitor.owner }}
{{- end }}
