INSERT OVERWRITE DIRECTORY 'out/spark-sql.csv' USING csv OPTIONS (header true, escape '"')
  SELECT customer_id, status,
    count(*) AS order_count,
    sum(quantity) AS units,
    sum(unit_price * quantity) AS revenue,
    min(order_date) AS first_order,
    max(unit_price) AS top_price
  FROM orders
  GROUP BY customer_id, status;
