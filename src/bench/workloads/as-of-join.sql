-- Each order with its region's latest rate on or before its day.
-- DuckDB takes the orders for few, and would otherwise join them in a nested loop.
SET asof_loop_join_threshold = 0;
COPY (
  SELECT o.order_id, r.day AS rate_day, o.unit_price * r.rate AS converted
  FROM typed_csv('orders.csv', order_columns()) AS o
  ASOF LEFT JOIN typed_csv('rates.csv', {'region': 'VARCHAR', 'day': 'DATE', 'rate': 'DECIMAL(6,2)'}) AS r
  ON o.region = r.region AND r.day <= o.order_date
) TO 'out/as-of-join.csv' (FORMAT csv, HEADER true);
