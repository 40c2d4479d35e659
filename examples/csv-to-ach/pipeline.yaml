# Wages as an ACH file: a batch for each site, with its counts, hashes and totals, filled up to blocks of ten lines.
pipeline:
  name: wages
  vars:
    due: { type: date, default: 2031-04-15 }

nodes:
  - type: source
    name: wages
    config:
      type: csv
      path: wages.csv
      schema:
        - { name: site, type: string }
        - { name: name, type: string }
        - { name: routing, type: string }
        - { name: account, type: string }
        - { name: cents, type: int }

  - type: output
    name: ach
    input: wages
    config:
      type: fixed_width
      path: wages.ach
      schema: layout.yaml
      options: { record: entry, within: [batch], fill: { to: 10, with: "9" } }
      group_by: { batch: [site] }
      set:
        header: { file.created: now }
        batch: { batch.company: site, batch.effective: $vars.due, batch.number: $block.number }
        entry: { entry.routing: routing, entry.account: account, entry.cents: cents, entry.name: name, entry.trace: $block.serial }
        summary:
          file_end.batches: $block.blocks
          file_end.blocks: ($file.lines + 9) / 10
          file_end.entries: count()
          file_end.hash: sum(routing.left(8).to_int()) % 10000000000
          file_end.credit: sum(cents)
      after:
        batch:
          batch_end.entries: count()
          batch_end.hash: sum(routing.left(8).to_int()) % 10000000000
          batch_end.credit: sum(cents)
          batch_end.number: $block.number
