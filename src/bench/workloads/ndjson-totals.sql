-- Totals over 40 groups, from NDJSON.
COPY (
  SELECT region, status,
    count(*) AS order_count,
    sum(quantity) AS units,
    sum(unit_price * quantity) AS revenue,
    min(order_date) AS first_order,
    max(unit_price) AS top_price
  FROM read_json('orders.ndjson', format = 'newline_delimited', columns = order_columns())
  GROUP BY region, status
) TO 'out/ndjson-totals.csv' (FORMAT csv, HEADER true);
