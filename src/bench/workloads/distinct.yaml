# The different values of four columns, which are about a third as many as the orders.
pipeline:
  name: distinct

nodes:
  - type: source
    name: orders
    config:
      type: csv
      path: orders.csv
      on_unmapped: drop
      schema:
        - { name: customer_id, type: int }
        - { name: status, type: string }
        - { name: region, type: string }
        - { name: customer_name, type: string }

  - type: transform
    name: different
    input: orders
    config:
      cxl: distinct

  - type: output
    name: result
    input: different
    config:
      type: csv
