# Each order with the one of 250 bands that holds its price.
pipeline:
  name: range_join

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

  - type: source
    name: bands
    config:
      type: csv
      path: bands.csv
      schema:
        - { name: band, type: int }
        - { name: low, type: decimal, scale: 2 }
        - { name: high, type: decimal, scale: 2 }
        - { name: fee, type: decimal, scale: 2 }

  - type: combine
    name: banded
    input: { o: orders, b: bands }
    config:
      where: o.unit_price >= b.low and o.unit_price < b.high
      match: all
      on_miss: skip
      cxl: |
        emit order_id = o.order_id
        emit unit_price = o.unit_price
        emit band = b.band
        emit fees = b.fee * o.quantity

  - type: output
    name: result
    input: banded
    config:
      type: csv
