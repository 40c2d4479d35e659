# A bank's camt.053 statements as a row for each payment, with its own statement's account.
pipeline:
  name: camt053-to-rows

nodes:
  - type: source
    name: statements
    config:
      type: xml
      options:
        record_path: Document/BkToCstmrStmt/Stmt/Ntry
        within: [Stmt]
      # An entry may book a batch of payments at once.
      split_to_rows:
        - {field: NtryDtls, mode: split}
        - {field: NtryDtls.TxDtls, mode: split}
      on_unmapped: drop
      schema:
        - {name: iban, type: string, path: Stmt/Acct.Id.IBAN}
        - {name: opening_balance, type: decimal, path: "Stmt/Bal[Tp.CdOrPrtry.Cd=OPBD].Amt"}
        - {name: booked, type: date, source_name: BookgDt.Dt}
        - {name: side, type: string, source_name: CdtDbtInd, enum: [CRDT, DBIT]}
        - {name: entry_amount, type: decimal, source_name: Amt}
        - {name: currency, type: string, source_name: Amt.@Ccy}
        - {name: payment_amount, type: nullable(decimal), source_name: NtryDtls.TxDtls.AmtDtls.TxAmt.Amt}
        - {name: reference, type: nullable(string), source_name: NtryDtls.TxDtls.Refs.EndToEndId}

  - type: transform
    name: signed
    input: statements
    config:
      cxl: |
        let size = payment_amount ?? entry_amount
        emit amount = if side == "DBIT" then -size else size

  - type: output
    name: payments
    input: signed
    config:
      type: csv
      mapping: [iban, opening_balance, booked, reference, amount, currency]
      include_unmapped: false
