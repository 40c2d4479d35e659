-- Lines of a bank statement.
COPY (FROM bank_lines(0)) TO 'out/bank.csv' (FORMAT csv);
