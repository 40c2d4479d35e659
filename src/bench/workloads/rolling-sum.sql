-- The value of each order and its customer's six before it.
COPY (
  SELECT order_id, customer_id,
    sum(unit_price * quantity) OVER (PARTITION BY customer_id ORDER BY order_date, order_id ROWS 6 PRECEDING) AS recent
  FROM typed_csv('orders.csv', order_columns())
) TO 'out/rolling-sum.csv' (FORMAT csv, HEADER true);
