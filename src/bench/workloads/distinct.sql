-- The different values of four columns, which are about a third as many as the orders.
COPY (
  SELECT DISTINCT customer_id, status, region, customer_name
  FROM typed_csv('orders.csv', order_columns())
) TO 'out/distinct.csv' (FORMAT csv, HEADER true);
