-- Lines of a bank statement, a fifth of which have one amount.
COPY (FROM bank_lines(0.2)) TO 'out/bank-skewed.csv' (FORMAT csv);
