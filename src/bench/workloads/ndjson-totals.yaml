# Totals over 40 groups, from NDJSON.
pipeline:
  name: ndjson_totals

nodes:
  - type: source
    name: orders
    config:
      type: json
      path: orders.ndjson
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

  - type: aggregate
    name: totals
    input: orders
    config:
      group_by: [region, status]
      cxl: |
        emit order_count = count(*)
        emit units = sum(quantity)
        emit revenue = sum(unit_price * quantity)
        emit first_order = min(order_date)
        emit top_price = max(unit_price)

  - type: output
    name: result
    input: totals
    config:
      type: csv
