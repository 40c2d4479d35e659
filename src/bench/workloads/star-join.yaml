# Orders joined to customers, products and regions, filtered on three of them, then totalled.
pipeline:
  name: star_join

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
    name: customers
    config:
      type: csv
      path: customers.csv
      schema:
        - { name: customer_id, type: int }
        - { name: name, type: string }
        - { name: email, type: string }
        - { name: segment, type: string }
        - { name: city, type: string }
        - { name: signup_date, type: date }
        - { name: credit_limit, type: decimal, scale: 2 }

  - type: source
    name: products
    config:
      type: csv
      path: products.csv
      schema:
        - { name: sku, type: string }
        - { name: category, type: string }
        - { name: unit_cost, type: decimal, scale: 2 }
        - { name: active, type: bool }

  - type: source
    name: regions
    config:
      type: csv
      path: regions.csv
      schema:
        - { name: region, type: string }
        - { name: market, type: string }

  - type: combine
    name: sales
    input: { o: orders, c: customers, p: products, r: regions }
    config:
      where: >
        o.customer_id == c.customer_id and o.sku == p.sku and o.region == r.region
        and o.status != "cancelled" and o.order_date >= #2024-01-01# and c.segment != "enterprise" and p.active
      match: all
      on_miss: skip
      cxl: |
        emit market = r.market
        emit category = p.category
        emit city = c.city
        emit gross = o.unit_price * o.quantity
        emit cost = p.unit_cost * o.quantity

  - type: aggregate
    name: totals
    input: sales
    config:
      group_by: [market, category, city]
      cxl: |
        emit order_count = count(*)
        emit revenue = sum(gross)
        emit margin = sum(gross - cost)

  - type: output
    name: result
    input: totals
    config:
      type: csv
