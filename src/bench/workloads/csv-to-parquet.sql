-- CSV to Parquet, in input order.
COPY (
  FROM orders_with_notes('orders.csv')
) TO 'out/csv-to-parquet.parquet' (FORMAT parquet);
