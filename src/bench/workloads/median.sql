-- The median price and quantity of each region.
COPY (
  SELECT region, median(unit_price::DECIMAL(12,3)) AS price, median(quantity)::DECIMAL(4,1) AS quantity
  FROM typed_csv('orders.csv', order_columns())
  GROUP BY region
) TO 'out/median.csv' (FORMAT csv, HEADER true);
