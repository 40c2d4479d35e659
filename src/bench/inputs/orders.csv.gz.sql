-- The orders, compressed.
COPY (
  FROM typed_csv('orders.csv', order_columns())
) TO 'out/orders.csv.gz' (FORMAT csv, COMPRESSION gzip);
