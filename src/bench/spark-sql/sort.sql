INSERT OVERWRITE DIRECTORY 'out/spark-sql.csv' USING csv OPTIONS (header true, escape '"')
  SELECT * FROM orders ORDER BY region, unit_price DESC, order_id;
