INSERT OVERWRITE DIRECTORY 'out/spark-sql.csv' USING csv OPTIONS (header true, escape '"')
  SELECT order_id,
    upper(customer_name) AS customer,
    lower(email) AS contact,
    region || '/' || substring(sku, 5) AS stock_key,
    unit_price * int(quantity) * int(100 - discount_pct) * 0.01 AS net,
    CASE WHEN unit_price * quantity >= 2000 THEN 'large'
         WHEN unit_price * quantity >= 200 THEN 'medium'
         ELSE 'small' END AS tier,
    date_add(order_date, 30) AS due_date,
    year(order_date) * 100 + month(order_date) AS period,
    note
  FROM orders
  WHERE status <> 'cancelled' AND status <> 'returned';
