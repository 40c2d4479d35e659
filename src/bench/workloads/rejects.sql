-- CSV to CSV in input order, with 1% of the records rejected to a file of their own.
COPY (
  FROM read_csv('orders-damaged.csv', auto_detect = false, header = true, delim = ',', quote = '"', escape = '"',
    store_rejects = true, columns = order_columns())
) TO 'out/rejects.csv' (FORMAT csv, HEADER true);
COPY reject_errors TO 'out/rejected.csv' (FORMAT csv, HEADER true);
DROP TABLE reject_errors;
DROP TABLE reject_scans;
