-- The orders, of which 1% have a quantity or a date that cannot be read.
COPY (
  SELECT * REPLACE (
    if(unit(order_id, 'damage') < 0.005, 'n/a', quantity::VARCHAR) AS quantity,
    if(unit(order_id, 'damage') > 0.995, '2024-02-30', order_date::VARCHAR) AS order_date)
  FROM typed_csv('orders.csv', order_columns())
) TO 'out/orders-damaged.csv' (FORMAT csv);
