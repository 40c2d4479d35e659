# Masks the patients in an HL7 feed and maps local test codes. Everything that no rule names keeps its bytes.
pipeline:
  name: research_feed
  vars:
    key: { type: string, default: demo } # Send a secret one with each job.

nodes:
  - type: source
    name: feed
    config:
      type: hl7
      options: { record: message }
      schema:
        - { name: type, type: string, path: MSH-9-1 }

  - type: source
    name: codes
    config:
      type: csv
      schema:
        - { name: local, type: string }
        - { name: loinc, type: string }

  - type: transform
    name: results
    input: feed
    config:
      cxl: filter type == "ORU"

  - type: output
    name: masked
    input: results
    config:
      type: hl7
      edit:
        - record: PID
          set:
            PID-3-1: it.hmac_sha256($vars.key).left(8)
            PID.patient_name: "'MASKED'"
            PID.date_time_of_birth: it.left(4)
            PID.patient_address: "null"
        - { record: NK1, drop: true }
        - record: OBX
          lookup: { input: codes, on: { local: OBX-3-1 }, on_miss: skip }
          set: { OBX-3-1: codes.loinc, OBX-3-3: "'LN'" }
