# An 810 for each invoice, in an interchange for each partner.
pipeline:
  name: csv_to_x12

nodes:
  - type: source
    name: lines
    config:
      type: csv
      path: invoice-lines.csv
      schema:
        - { name: partner, type: string }
        - { name: invoice, type: string }
        - { name: day, type: date }
        - { name: po, type: string }
        - { name: ship_name, type: string }
        - { name: ship_city, type: string }
        - { name: sku, type: string }
        - { name: text, type: string }
        - { name: qty, type: int }
        - { name: price, type: decimal }

  - type: output
    name: result
    input: lines
    config:
      type: x12
      options: { record: IT1, set_type: "810", segment_newline: false }
      group_by: { message: [invoice] }
      set:
        envelope:
          { ISA06: "'MILL'", ISA08: partner, ISA09: "'310502'", ISA10: "'0900'", ISA13: "1",
            GS01: "'IN'", GS04: "'20310502'", GS05: "'0900'", GS08: "'004010'" }
        header: { BIG01: day, BIG02: invoice, BIG04: po, "N1[ST]02": ship_name, "N1[ST]/N401": ship_city }
        IT1: { IT101: $block.number, IT102: qty, IT103: "'EA'", IT104: price, IT106: "'VN'", IT107: sku, "PID[F]05": text }
        summary: { TDS01: (sum(qty * price) * 100).round().to_int(), CTT01: count() }
