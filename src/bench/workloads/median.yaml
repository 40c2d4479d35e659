# The median price and quantity of each region.
pipeline:
  name: median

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

  - type: aggregate
    name: totals
    input: orders
    config:
      group_by: [region]
      cxl: |
        emit price = median(unit_price).to_fixed(3)
        emit quantity = median(quantity).to_fixed(1)

  - type: output
    name: result
    input: totals
    config:
      type: csv
