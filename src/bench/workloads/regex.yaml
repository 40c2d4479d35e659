# Three regular expressions, a hash and a date pattern, in input order.
pipeline:
  name: regex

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
    name: masked
    input: orders
    config:
      cxl: |
        emit pseudonym = email.sha256()
        emit domain = email.capture('@([\w.-]+)$', 1)
        emit handle_with_care = note.matches('(?i)fragile|urgent|signature')
        emit remark = note.regex_replace('\d+', '#')
        emit day = order_date.format_date('%d %b %Y')

  - type: output
    name: result
    input: masked
    config:
      type: csv
      include_unmapped: false
      mapping: [order_id, pseudonym, domain, handle_with_care, remark, day]
