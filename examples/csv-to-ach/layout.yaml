# The records of a NACHA file of PPD credits. A source can read such a file with the same layout.
discriminator: { start: 0, width: 1 }
records:
  - id: file
    tag: "1"
    columns:
      - { name: priority, type: string, start: 1, width: 2, default: "01" }
      - { name: parties, type: string, width: 20, default: " 1234567801000000001" }
      - { name: created, type: date_time, width: 10, format: "%y%m%d%H%M" }
      - { name: format, type: string, width: 7, default: A094101 }
      - { name: bank, type: string, width: 23, default: SAMPLE BANK }
      - { name: sender, type: string, width: 31, default: PAPER MILL }
  - id: batch
    tag: "5"
    columns:
      - { name: class, type: string, start: 1, width: 3, default: "220" }
      - { name: company, type: string, width: 16 }
      - { name: purpose, type: string, start: 40, width: 23, default: 1000000001PPDWAGES }
      - { name: effective, type: date, start: 69, width: 6, format: "%y%m%d" }
      - { name: origin, type: string, start: 78, width: 9, default: "112345678" }
      - { name: number, type: int, width: 7, pad: "0" }
  - id: entry
    tag: "6"
    columns:
      - { name: code, type: string, start: 1, width: 2, default: "22" }
      - { name: routing, type: string, width: 9 }
      - { name: account, type: string, width: 17 }
      - { name: cents, type: int, width: 10, pad: "0" }
      - { name: name, type: string, start: 54, width: 22 }
      - { name: origin, type: string, start: 78, width: 9, default: "012345678" }
      - { name: trace, type: int, width: 7, pad: "0" }
  - id: batch_end
    tag: "8"
    columns:
      - { name: class, type: string, start: 1, width: 3, default: "220" }
      - { name: entries, type: int, width: 6, pad: "0" }
      - { name: hash, type: int, width: 10, pad: "0" }
      - { name: debit, type: int, width: 12, pad: "0" }
      - { name: credit, type: int, width: 12, pad: "0" }
      - { name: company_id, type: string, width: 10, default: "1000000001" }
      - { name: origin, type: string, start: 79, width: 8, default: "12345678" }
      - { name: number, type: int, width: 7, pad: "0" }
  - id: file_end
    tag: "9"
    columns:
      - { name: batches, type: int, start: 1, width: 6, pad: "0" }
      - { name: blocks, type: int, width: 6, pad: "0" }
      - { name: entries, type: int, width: 8, pad: "0" }
      - { name: hash, type: int, width: 10, pad: "0" }
      - { name: debit, type: int, width: 12, pad: "0" }
      - { name: credit, type: int, width: 12, pad: "0" }
