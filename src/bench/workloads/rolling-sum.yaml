# The value of each order and its customer's six before it.
pipeline:
  name: rolling-sum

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

  - type: transform
    name: rolling
    input: orders
    config:
      analytic_window:
        group_by: [customer_id]
        sort_by: [order_date, order_id]
        frame: { preceding: 6 }
      cxl: emit recent = $window.sum(unit_price * quantity)

  - type: output
    name: result
    input: rolling
    config:
      type: csv
      include_unmapped: false
      mapping: [order_id, customer_id, recent]
