-- Orders joined to themselves on order_id.
COPY (
  WITH orders AS (
    SELECT * FROM typed_csv('orders.csv', order_columns())
  )
  SELECT a.order_id, a.order_date, a.unit_price * b.quantity AS gross, b.sku, b.region
  FROM orders AS a
  JOIN orders AS b ON a.order_id = b.order_id
) TO 'out/self-join.csv' (FORMAT csv, HEADER true);
