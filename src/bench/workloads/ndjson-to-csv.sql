-- NDJSON to CSV with typed columns, in input order.
COPY (
  SELECT * FROM read_json('orders.ndjson', format = 'newline_delimited', columns = order_columns())
) TO 'out/ndjson-to-csv.csv' (FORMAT csv, HEADER true);
