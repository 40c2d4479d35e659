{{- define "clinker.env" -}}
# Each file of the mounted Secret becomes `clinker.security.api-keys.OWNER`.
- name: SPRING_CONFIG_IMPORT
  value: optional:configtree:/etc/clinker/
# The probes have a port of their own, so that callers cannot take their connections.
- name: MANAGEMENT_SERVER_PORT
  value: "8081"
{{- with .Values.security.admins }}
- name: CLINKER_SECURITY_ADMINS
  value: {{ join "," . | quote }}
{{- end }}
{{- with .Values.security.oidc.issuer }}
- name: SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_ISSUERURI
  value: {{ quote . }}
- name: SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_AUDIENCES
  value: {{ required "an issuer needs `security.oidc.audience`" $.Values.security.oidc.audience | quote }}
{{- end }}
{{- if .Values.database.url }}
{{- include "clinker.sharedEnv" .Values }}
{{- end }}
{{- $limits := mergeOverwrite (include "clinker.diskLimits" .Values | fromYaml) (.Values.limits | default dict) }}
{{- include "clinker.settingsEnv" (dict "name" "clinker.limits" "value" $limits) }}
{{- with .Values.stores }}
{{- include "clinker.storesEnv" . }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end -}}

{{/* Shares of the volume: half for running jobs, two fifths for uploads on their way, and a little for the rest. */}}
{{- define "clinker.diskLimits" -}}
{{- $volume := include "clinker.mebibytes" (empty .database.url | ternary .persistence.size .scratchSize) | int64 -}}
{{- $cpu := dig "limits" "cpu" 2 (.resources | default dict) | toString -}}
{{- $cores := divf (trimSuffix "m" $cpu) (hasSuffix "m" $cpu | ternary 1000 1) | ceil | int64 -}}
{{- $jobs := get (.limits | default dict) "running-jobs" | default (max 2 $cores) | int64 -}}
{{- $incoming := div (mul $volume 2) 5 -}}
running-jobs: {{ $jobs }}
job-disk: {{ div $volume (mul 2 $jobs) }}MB
incoming-disk: {{ $incoming }}MB
upload-size: {{ min 51200 $incoming }}MB
min-free-disk: {{ min 1024 (div $volume 50) }}MB
preview:
  disk: {{ min 2048 (div $volume 50) }}MB
{{- if not .database.url }}
owner-disk: {{ div $volume 2 }}MB
{{- end }}
{{- end -}}

{{- define "clinker.mebibytes" -}}
{{- $size := toString . -}}
{{- $units := dict "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 "M" 1000000 "G" 1000000000 "T" 1000000000000 -}}
{{- $unit := regexFind "[A-Za-z]*$" $size -}}
{{- if not (hasKey $units $unit) -}}
{{- fail (printf "give the size `%s` in Mi, Gi or Ti" $size) -}}
{{- end -}}
{{- divf (mulf (trimSuffix $unit $size) (get $units $unit)) 1048576 | int64 -}}
{{- end -}}

{{/* A variable for each leaf of a tree of settings. */}}
{{- define "clinker.settingsEnv" }}
{{- if kindIs "map" .value }}
{{- range $name, $value := .value }}
{{- include "clinker.settingsEnv" (dict "name" (print $.name "." $name) "value" $value) }}
{{- end }}
{{- else if not (kindIs "invalid" .value) }}
- name: {{ .name | replace "-" "" | replace "." "_" | upper }}
  value: {{ kindIs "float64" .value | ternary (int64 .value) .value | quote }}
{{- end }}
{{- end -}}

{{/* As JSON, since a variable's name cannot spell a store's. Keys come from variables, which Spring fills in. */}}
{{- define "clinker.storesEnv" }}
{{- $stores := dict }}
{{- range $name, $store := . }}
{{- $settings := pick $store "writable" }}
{{- $_ := set $settings "owners" (required (printf "the store `%s` needs `owners`" $name) $store.owners) }}
{{- if $store.s3 }}
{{- $s3 := omit $store.s3 "existingSecret" }}
{{- with $secret := $store.s3.existingSecret }}
{{- range $key := list "access-key" "secret-key" }}
{{- $variable := printf "STORE_%d_%s" (len $stores) ($key | replace "-" "_" | upper) }}
{{- $_ := set $s3 $key (printf "${%s}" $variable) }}
- name: {{ $variable }}
  valueFrom:
    secretKeyRef:
      name: {{ $secret }}
      key: {{ $key }}
{{- end }}
{{- end }}
{{- $_ := set $settings "s3" $s3 }}
{{- else }}
{{- $_ := required (printf "the store `%s` needs `s3` or `existingClaim`" $name) $store.existingClaim }}
{{- $_ := set $settings "directory" (print "/mnt/stores/" $name) }}
{{- end }}
{{- $_ := set $stores $name $settings }}
{{- end }}
- name: SPRING_APPLICATION_JSON
  value: {{ dict "clinker" (dict "stores" $stores) | toJson | quote }}
{{- end -}}

{{- define "clinker.sharedEnv" }}
- name: SPRING_DATASOURCE_URL
  value: {{ quote .database.url }}
{{- range list "username" "password" }}
- name: SPRING_DATASOURCE_{{ upper . }}
  valueFrom:
    secretKeyRef:
      name: {{ required "a database needs `database.existingSecret`" $.database.existingSecret }}
      key: {{ . }}
{{- end }}
{{- range $name := list "bucket" "region" "endpoint" "pathStyle" "prefix" "ambientCredentials" }}
{{- with get $.s3 $name }}
- name: CLINKER_STORAGE_S3_{{ upper $name }}
  value: {{ quote . }}
{{- end }}
{{- end }}
{{- if .s3.existingSecret }}
{{- range list "access-key" "secret-key" }}
- name: CLINKER_STORAGE_S3_{{ replace "-" "" . | upper }}
  valueFrom:
    secretKeyRef:
      name: {{ $.s3.existingSecret }}
      key: {{ . }}
{{- end }}
{{- end }}
{{- end -}}
