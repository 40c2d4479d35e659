# Orders joined to themselves on order_id: one source feeds both inputs, and the other input is as large as the driver.
pipeline:
  name: self-join

nodes:
  - type: source
    name: orders
    config:
      name: orders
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

  - type: combine
    name: joined
    input:
      a: orders
      b: orders
    config:
      where: "a.order_id == b.order_id"
      match: all
      on_miss: skip
      cxl: |
        emit order_id = a.order_id
        emit order_date = a.order_date
        emit gross = a.unit_price * b.quantity
        emit sku = b.sku
        emit region = b.region

  - type: output
    name: result
    input: joined
    config:
      name: result
      type: csv
      path: out/self-join.csv
