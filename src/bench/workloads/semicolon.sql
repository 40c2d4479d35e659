-- A European export, with every cell quoted, to plain CSV in input order.
COPY (
  FROM read_csv('orders-semicolon.csv', auto_detect = false, header = true, delim = ';', quote = '"', escape = '"',
    decimal_separator = ',', dateformat = '%d.%m.%Y', columns = order_columns())
) TO 'out/semicolon.csv' (FORMAT csv, HEADER true);
