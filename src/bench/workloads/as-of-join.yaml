# Each order with its region's latest rate on or before its day.
pipeline:
  name: as-of-join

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
    name: rates
    config:
      type: csv
      path: rates.csv
      schema:
        - { name: region, type: string }
        - { name: day, type: date }
        - { name: rate, type: decimal, scale: 2 }

  - type: combine
    name: priced
    input: { o: orders, r: rates }
    config:
      where: o.region == r.region and r.day <= o.order_date
      pick_by: [{ field: r.day, order: desc }]
      cxl: |
        emit order_id = o.order_id
        emit rate_day = r.day
        emit converted = o.unit_price * r.rate

  - type: output
    name: result
    input: priced
    config:
      type: csv
