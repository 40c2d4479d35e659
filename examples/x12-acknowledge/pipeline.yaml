# Turns X12 850 orders into rows, and answers their sender with a 997. The second order's SE miscounts, so it is rejected.
pipeline:
  name: acknowledged_orders
  vars:
    control: { type: int, default: 16 } # Send the next interchange number with each job.

error_handling:
  strategy: continue

nodes:
  - type: source
    name: orders
    config:
      type: x12
      options: { record: PO1 }
      schema:
        - { name: order, type: string, path: BEG03 }
        - { name: item, type: string, path: PO107 }
        - { name: quantity, type: int, path: PO102 }

  - type: output
    name: lines
    input: orders
    config:
      type: csv

  - type: output
    name: answer
    input: orders
    config:
      type: x12
      acknowledge: "997"
      set:
        envelope: { ISA13: $vars.control }
