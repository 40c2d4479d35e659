-- The ledger for bank-skewed.csv.
COPY (FROM ledger_lines(0.2)) TO 'out/ledger-skewed.csv' (FORMAT csv);
