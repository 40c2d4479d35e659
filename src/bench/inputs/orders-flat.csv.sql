-- The orders with no line break in any cell. Spark SQL gives a file that has one to a single task.
COPY (
  SELECT * REPLACE (replace(note, E'\n', ' ') AS note) FROM typed_csv('orders.csv', order_columns())
) TO 'out/orders-flat.csv' (FORMAT csv);
