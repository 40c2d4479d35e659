# Each order's number, running total and previous date among its customer's orders.
pipeline:
  name: window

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
    name: history
    input: orders
    config:
      analytic_window:
        group_by: [customer_id]
        sort_by: [order_date, order_id]
      cxl: |
        emit nth = $window.row_number()
        emit spent = $window.cumulative_sum(unit_price * quantity)
        emit previous_date = $window.lag(1).order_date

  - type: output
    name: result
    input: history
    config:
      type: csv
      include_unmapped: false
      mapping: [order_id, customer_id, order_date, nth, spent, previous_date]
