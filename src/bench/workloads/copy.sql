-- CSV to CSV with typed columns, in input order.
COPY (
  SELECT * FROM typed_csv('orders.csv', order_columns())
) TO 'out/copy.csv' (FORMAT csv, HEADER true);
