# Turns a bank's MT940 export into ledger entries, and checks that each statement's entries lead from its opening
# balance to its closing one. The check reads a row for each statement, so that one without entries is checked too.
pipeline:
  name: ledger

nodes:
  - type: source
    name: entries
    config:
      type: swift
      path: statements.sta
      options: { record: "61" }
      schema:
        - { name: statement, type: string, path: "20" }
        - { name: account, type: string, path: "25" }
        - { name: booked, type: date, path: 61.booking_date }
        - { name: currency, type: string, path: 60a.currency }
        - { name: amount, type: decimal, scale: 2, path: 61.signed_amount }
        - { name: text, type: string, path: "86" }

  - type: output
    name: ledger
    input: entries
    config:
      type: csv

  - type: source
    name: statements
    config:
      type: swift
      path: statements.sta
      options: { record: message }
      schema:
        - { name: statement, type: string, path: "20" }
        - { name: opening, type: decimal, scale: 2, path: 60a.signed_amount }
        - { name: closing, type: decimal, scale: 2, path: 62a.signed_amount }
        - { name: amounts, type: decimal, scale: 2, path: 61.signed_amount, multiple: true }

  - type: transform
    name: checked
    input: statements
    config:
      cxl: |
        let total = amounts.sum() ?? "0.00".to_decimal()
        emit moved = total
        emit adds_up = opening + total == closing

  - type: output
    name: reconciliation
    input: checked
    config:
      type: csv
      exclude: [amounts]
