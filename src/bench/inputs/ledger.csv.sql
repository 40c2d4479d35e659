-- The ledger for bank.csv.
COPY (FROM ledger_lines(0)) TO 'out/ledger.csv' (FORMAT csv);
