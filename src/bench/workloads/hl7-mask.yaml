# Masks each patient and drops the next of kin. All other bytes stay.
pipeline:
  name: hl7_mask
  vars:
    key: { type: string, default: benchmark }

nodes:
  - type: source
    name: messages
    config:
      type: hl7
      options: { record: message }
      schema:
        - { name: event, type: string, path: MSH-9-2 }

  - type: output
    name: result
    input: messages
    config:
      type: hl7
      edit:
        - record: PID
          set:
            PID-3-1: it.hmac_sha256($vars.key).left(8)
            PID-5: "'MASKED'"
            PID-7: it.left(4)
            PID-11: "null"
            PID-13: "null"
        - { record: NK1, drop: true }
