# Pairs bank lines with ledger lines of the same amount within three days.
pipeline:
  name: reconcile

nodes:
  - type: source
    name: bank
    config:
      type: csv
      path: bank.csv
      schema:
        - { name: id, type: int }
        - { name: amount, type: decimal, scale: 2 }
        - { name: day, type: date }

  - type: source
    name: ledger
    config:
      type: csv
      path: ledger.csv
      schema:
        - { name: id, type: int }
        - { name: amount, type: decimal, scale: 2 }
        - { name: day, type: date }

  - type: combine
    name: pairs
    input: { b: bank, l: ledger }
    config:
      where: b.amount == l.amount and l.day >= b.day.add_days(-3) and l.day <= b.day.add_days(3)
      match: one_to_one
      order_by: [b.day]
      pick_by: [l.day]
      unmatched_to: { b: bank_only, l: ledger_only }
      cxl: |
        emit bank_id = b.id
        emit ledger_id = l.id

  - { type: output, name: bank_only, input: pairs.bank_only, config: { type: csv } }
  - { type: output, name: ledger_only, input: pairs.ledger_only, config: { type: csv } }

  - type: output
    name: result
    input: pairs
    config:
      type: csv
