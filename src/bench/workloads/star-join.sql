-- Orders joined to customers, products and regions, filtered on three of them, then totalled.
COPY (
  SELECT r.market, p.category, c.city,
    count(*) AS order_count,
    sum(o.unit_price * o.quantity) AS revenue,
    sum(o.unit_price * o.quantity - p.unit_cost * o.quantity) AS margin
  FROM typed_csv('orders.csv', order_columns()) AS o
  JOIN typed_csv('customers.csv', customer_columns()) AS c ON o.customer_id = c.customer_id
  JOIN typed_csv('products.csv',
    {'sku': 'VARCHAR', 'category': 'VARCHAR', 'unit_cost': 'DECIMAL(12,2)', 'active': 'BOOLEAN'}) AS p ON o.sku = p.sku
  JOIN typed_csv('regions.csv', {'region': 'VARCHAR', 'market': 'VARCHAR'}) AS r ON o.region = r.region
  WHERE o.status <> 'cancelled' AND o.order_date >= DATE '2024-01-01' AND c.segment <> 'enterprise' AND p.active
  GROUP BY r.market, p.category, c.city
) TO 'out/star-join.csv' (FORMAT csv, HEADER true);
