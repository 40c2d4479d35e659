# A SEPA credit transfer (pain.001.001.03), with a batch for each due date and its own counts and sums.
pipeline:
  name: credit_transfers

nodes:
  - type: source
    name: payments
    config:
      type: csv
      path: payments.csv
      schema:
        - { name: id, type: string }
        - { name: due, type: date }
        - { name: name, type: string }
        - { name: iban, type: string }
        - { name: amount, type: decimal, scale: 2 }
        - { name: text, type: string }

  - type: output
    name: transfers
    input: payments
    config:
      type: xml
      options:
        root_element: Document/CstmrCdtTrfInitn
        namespace: "urn:iso:std:iso:20022:tech:xsd:pain.001.001.03"
        declaration: true
        record: CdtTrfTxInf
        within: [PmtInf]
      group_by: { PmtInf: [due] }
      set:
        header:
          GrpHdr.MsgId: "'RUN-'.concat(min(id))"
          GrpHdr.CreDtTm: now
          GrpHdr.NbOfTxs: count()
          GrpHdr.CtrlSum: sum(amount)
          GrpHdr.InitgPty.Nm: "'Paper Mill'"
        PmtInf:
          PmtInfId: "'BATCH-'.concat($block.number)"
          PmtMtd: "'TRF'"
          NbOfTxs: count()
          CtrlSum: sum(amount)
          ReqdExctnDt: due
          Dbtr.Nm: "'Paper Mill'"
          DbtrAcct.Id.IBAN: "'ZZ10MILL01'"
          DbtrAgt.FinInstnId.BIC: "'SMPLZZ22'"
        CdtTrfTxInf:
          PmtId.EndToEndId: id
          Amt.InstdAmt: amount
          Amt.InstdAmt.@Ccy: "'EUR'"
          Cdtr.Nm: name
          CdtrAcct.Id.IBAN: iban
          RmtInf.Ustrd: text
