-- The different customers and products of each region.
COPY (
  SELECT region, count(DISTINCT customer_id) AS customers, count(DISTINCT sku) AS products
  FROM typed_csv('orders.csv', order_columns())
  GROUP BY region
) TO 'out/count-distinct.csv' (FORMAT csv, HEADER true);
