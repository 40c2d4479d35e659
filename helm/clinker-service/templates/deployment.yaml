{{- include "clinker.check" . -}}
{{- $hasKeys := or .Values.security.existingSecret .Values.security.owners -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "clinker.name" . }}
  labels:
    {{- include "clinker.labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  strategy:
    # A volume is one server's at a time.
    type: {{ empty .Values.database.url | ternary "Recreate" "RollingUpdate" }}
  selector:
    matchLabels:
      {{- include "clinker.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "clinker.labels" . | nindent 8 }}
      annotations:
        # Keys are read at start, so a change of owners must replace the pods.
        checksum/owners: {{ toJson .Values.security.owners | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ include "clinker.name" . }}
      automountServiceAccountToken: {{ .Values.serviceAccount.mountToken }}
      # They would add variables that start with CLINKER_, which are taken for settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: clinker-service
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          env:
            {{- include "clinker.env" . | nindent 12 }}
          ports:
            - name: http
              containerPort: 8080
            - name: management
              containerPort: 8081
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            timeoutSeconds: 3
          lifecycle:
            # Lets the pod leave the Service before it stops listening.
            preStop:
              sleep: {seconds: 5}
          resources:
            {{- $resources := deepCopy (.Values.resources | default dict) }}
            {{- if .Values.database.url }}
            {{- $resources = merge $resources (dict "requests" (dict "ephemeral-storage" .Values.scratchSize)) }}
            {{- end }}
            {{- toYaml $resources | nindent 12 }}
          volumeMounts:
            - {name: data, mountPath: /var/lib/clinker}
            - {name: tmp, mountPath: /tmp}
            {{- if $hasKeys }}
            - {name: keys, mountPath: /etc/clinker/clinker.security.api-keys, readOnly: true}
            {{- end }}
            {{- range $name, $store := .Values.stores }}
            {{- if $store.existingClaim }}
            - {name: store-{{ $name }}, mountPath: /mnt/stores/{{ $name }}, readOnly: {{ not $store.writable }}}
            {{- end }}
            {{- end }}
      volumes:
        {{- range $name, $store := .Values.stores }}
        {{- with $store.existingClaim }}
        - name: store-{{ $name }}
          persistentVolumeClaim: {claimName: {{ . }}}
        {{- end }}
        {{- end }}
        - name: data
          {{- if .Values.database.url }}
          emptyDir: {sizeLimit: {{ .Values.scratchSize }}}
          {{- else }}
          persistentVolumeClaim: {claimName: {{ include "clinker.claim" . }}}
          {{- end }}
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
        {{- if $hasKeys }}
        - name: keys
          secret: {secretName: {{ include "clinker.keysSecret" . }}}
        {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ . }}
        {{- end }}
      {{- end }}
      {{- range $name, $value := pick .Values "nodeSelector" "tolerations" "affinity" }}
      {{- with $value }}
      {{ $name }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
