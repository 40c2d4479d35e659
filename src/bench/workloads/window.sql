-- Each order's number, running total and previous date among its customer's orders.
COPY (
  SELECT order_id, customer_id, order_date,
    row_number() OVER history AS nth,
    sum(unit_price * quantity) OVER history AS spent,
    lag(order_date) OVER history AS previous_date
  FROM typed_csv('orders.csv', order_columns())
  WINDOW history AS (PARTITION BY customer_id ORDER BY order_date, order_id ROWS UNBOUNDED PRECEDING)
) TO 'out/window.csv' (FORMAT csv, HEADER true);
