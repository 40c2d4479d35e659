# An invoice (810) and a ship notice (856) for each invoice in a table of lines, in an interchange for each partner.
pipeline:
  name: invoices_and_notices
  vars:
    invoice_control: { type: int, default: 101 }
    notice_control: { type: int, default: 501 }

nodes:
  - type: source
    name: lines
    config:
      type: csv
      path: lines.csv
      schema:
        - { name: partner, type: string }
        - { name: invoice, type: string }
        - { name: day, type: date }
        - { name: po, type: string }
        - { name: ship_name, type: string }
        - { name: ship_city, type: string }
        - { name: carton, type: string }
        - { name: sku, type: string }
        - { name: text, type: string }
        - { name: qty, type: int }
        - { name: price, type: decimal }

  - type: output
    name: invoices
    input: lines
    config:
      type: x12
      options: { record: IT1, set_type: "810" }
      group_by: { message: [invoice] }
      set:
        envelope: { ISA06: "'PAPERMILL'", ISA08: partner, ISA13: $vars.invoice_control, GS01: "'IN'", GS08: "'004010'" }
        header: { BIG01: day, BIG02: invoice, BIG04: po, "N1[ST]02": ship_name, "N1[ST]/N401": ship_city }
        IT1: { IT101: $block.number, IT102: qty, IT103: "'EA'", IT104: price, IT106: "'VN'", IT107: sku, "PID[F]05": text }
        summary: { TDS01: (sum(qty * price) * 100).round().to_int(), CTT01: count() }

  # Shipment, order, pack, item. The HL loops are numbered and linked for you.
  - type: output
    name: notices
    input: lines
    config:
      type: x12
      options: { record: "HL[3=I]", within: ["HL[3=S]", "HL[3=O]", "HL[3=P]"], set_type: "856" }
      group_by: { message: [invoice], "HL[3=O]": [po], "HL[3=P]": [carton] }
      set:
        envelope: { ISA06: "'PAPERMILL'", ISA08: partner, ISA13: $vars.notice_control, GS01: "'SH'", GS08: "'004010'" }
        header: { BSN01: "'00'", BSN02: invoice, BSN03: day, BSN04: "'1200'" }
        "HL[3=S]": { "N1[ST]02": ship_name }
        "HL[3=O]": { PRF01: po }
        "HL[3=P]": { "MAN[CP]02": carton }
        "HL[3=I]": { "LIN[2=VN]03": sku, SN102: qty, SN103: "'EA'" }
        summary: { CTT01: $message.hl_count }
