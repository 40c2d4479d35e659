# Fixed-width text to CSV.
pipeline:
  name: fixed_to_csv

nodes:
  - type: source
    name: orders
    config:
      type: fixed_width
      path: orders.txt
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

  - type: output
    name: result
    input: orders
    config:
      type: csv
