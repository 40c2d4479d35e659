-- The orders, as DuckDB writes Parquet by default.
COPY (
  FROM orders_with_notes('orders.csv')
) TO 'out/orders.parquet' (FORMAT parquet);
