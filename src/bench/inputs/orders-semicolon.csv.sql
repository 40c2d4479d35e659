-- The orders as a European export: semicolons, quotes on every cell, decimal commas and the day first.
COPY (
  SELECT * REPLACE (replace(unit_price::VARCHAR, '.', ',') AS unit_price)
  FROM orders_with_notes('orders.csv')
) TO 'out/orders-semicolon.csv' (FORMAT csv, DELIMITER ';', FORCE_QUOTE *, DATEFORMAT '%d.%m.%Y');
