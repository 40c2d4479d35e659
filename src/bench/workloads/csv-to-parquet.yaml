# CSV to Parquet, in input order.
pipeline:
  name: csv_to_parquet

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
      type: parquet
