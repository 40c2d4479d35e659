INSERT OVERWRITE DIRECTORY 'out/spark-sql.csv' USING csv OPTIONS (header true, escape '"')
  SELECT o.order_id, o.customer_id, o.order_date, o.unit_price * o.quantity AS gross,
    c.name, c.segment, c.city, c.credit_limit
  FROM orders AS o LEFT JOIN customers AS c ON o.customer_id = c.customer_id;
