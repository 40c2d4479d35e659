# Lists every adjustment in an 835, and proves both of its balances: a claim's charge less its adjustments is what was
# paid for it, and the claims less the provider's adjustments are the payment. All three sources read the same file.
pipeline:
  name: remittance

nodes:
  # A CAS holds up to six adjustments, each a reason, an amount and a quantity.
  - type: source
    name: claim_adjustments
    config:
      type: x12
      path: remittance.x12
      options: { record: CAS, within: [LX, CLP, SVC], each: { from: 2, size: 3 } }
      schema:
        - { name: payment, type: string, path: TRN02 }
        - { name: claim, type: string, path: CLP01 }
        - { name: status, type: string, path: CLP02 }
        - { name: patient, type: string, path: "NM1[QC]03" }
        - { name: service, type: string, path: SVC01-2 }
        - { name: group, type: string, path: CAS01 }
        - { name: reason, type: string, path: CAS02 }
        - { name: amount, type: decimal, scale: 2, path: CAS03 }

  # So does a PLB, each a reason and an amount.
  - type: source
    name: provider_adjustments
    config:
      type: x12
      path: remittance.x12
      options: { record: PLB, each: { from: 3, size: 2 } }
      schema:
        - { name: payment, type: string, path: TRN02 }
        - { name: reason, type: string, path: PLB03-1 }
        - { name: reference, type: string, path: PLB03-2 }
        - { name: amount, type: decimal, scale: 2, path: PLB04 }

  - type: source
    name: claims
    config:
      type: x12
      path: remittance.x12
      options: { record: CLP }
      schema:
        - { name: payment, type: string, path: TRN02 }
        - { name: total, type: decimal, scale: 2, path: BPR02 }
        - { name: claim, type: string, path: CLP01 }
        - { name: status, type: string, path: CLP02 }
        - { name: charged, type: decimal, scale: 2, path: CLP03 }
        - { name: paid, type: decimal, scale: 2, path: CLP04 }

  - { type: output, name: adjustments, input: claim_adjustments, config: { type: csv } }
  - { type: output, name: withheld, input: provider_adjustments, config: { type: csv } }

  # A reversal and its correction share a claim's number, but not its status.
  - type: aggregate
    name: adjusted_by_claim
    input: claim_adjustments
    config:
      group_by: [payment, claim, status]
      cxl: emit adjusted = sum(amount)

  - type: combine
    name: checked_claims
    input: { c: claims, a: adjusted_by_claim }
    config:
      where: c.payment == a.payment and c.claim == a.claim and c.status == a.status
      cxl: |
        let cut = a.adjusted ?? 0.00
        emit claim = c.claim
        emit charged = c.charged
        emit adjusted = cut
        emit paid = c.paid
        emit balances = c.charged - cut == c.paid

  - { type: output, name: claim_balances, input: checked_claims, config: { type: csv } }

  - type: aggregate
    name: paid_by_payment
    input: claims
    config:
      group_by: [payment, total]
      cxl: emit for_claims = sum(paid)

  - type: aggregate
    name: withheld_by_payment
    input: provider_adjustments
    config:
      group_by: [payment]
      cxl: emit withheld = sum(amount)

  - type: combine
    name: checked_payments
    input: { p: paid_by_payment, w: withheld_by_payment }
    config:
      where: p.payment == w.payment
      cxl: |
        let kept = w.withheld ?? 0.00
        emit payment = p.payment
        emit for_claims = p.for_claims
        emit withheld = kept
        emit total = p.total
        emit balances = p.for_claims - kept == p.total

  - { type: output, name: payment_balances, input: checked_payments, config: { type: csv } }
