# The different customers and products of each region.
pipeline:
  name: count-distinct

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
        emit customers = count_distinct(customer_id)
        emit products = count_distinct(sku)

  - type: output
    name: result
    input: totals
    config:
      type: csv
