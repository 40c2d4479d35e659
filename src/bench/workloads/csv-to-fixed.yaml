# CSV to fixed-width text. Notes are left out, since they may hold line ends.
pipeline:
  name: csv_to_fixed

nodes:
  - type: source
    name: orders
    config:
      type: csv
      path: orders.csv
      schema:
        - { name: order_id, type: int }
        - { name: customer_id, type: int }
        - { name: order_date, type: date }
        - { name: sku, type: string }
        - { name: quantity, type: int }
        - { name: unit_price, type: decimal, scale: 2 }
        - { name: discount_pct, type: int }
        - { name: status, type: string }
        - { name: region, type: string }
        - { name: customer_name, type: string }
        - { name: email, type: string }
        - { name: note, type: string }

  - type: output
    name: result
    input: orders
    config:
      type: fixed_width
      exclude: [note]
      schema:
        - { name: order_id, type: int, width: 10 }
        - { name: customer_id, type: int, width: 9 }
        - { name: order_date, type: date, width: 10, format: "%Y-%m-%d" }
        - { name: sku, type: string, width: 9 }
        - { name: quantity, type: int, width: 4 }
        - { name: unit_price, type: decimal, scale: 2, width: 10 }
        - { name: discount_pct, type: int, width: 3 }
        - { name: status, type: string, width: 10 }
        - { name: region, type: string, width: 8 }
        - { name: customer_name, type: string, width: 24 }
        - { name: email, type: string, width: 48 }
