-- Totals over 40 groups, from gzipped CSV.
COPY (
  SELECT region, status,
    count(*) AS order_count,
    sum(quantity) AS units,
    sum(unit_price * quantity) AS revenue,
    min(order_date) AS first_order,
    max(unit_price) AS top_price
  FROM typed_csv('orders.csv.gz', order_columns())
  GROUP BY region, status
) TO 'out/gzip-totals.csv' (FORMAT csv, HEADER true);
