-- Parquet to CSV, in input order.
COPY (
  FROM read_parquet('orders.parquet')
) TO 'out/parquet-to-csv.csv' (FORMAT csv, HEADER true);
