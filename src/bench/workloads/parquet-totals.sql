-- Totals over 40 groups, from Parquet.
COPY (
  SELECT region, status,
    count(*) AS order_count,
    sum(quantity) AS units,
    sum(unit_price * quantity) AS revenue,
    min(order_date) AS first_order,
    max(unit_price) AS top_price
  FROM read_parquet('orders.parquet')
  GROUP BY region, status
) TO 'out/parquet-totals.csv' (FORMAT csv, HEADER true);
