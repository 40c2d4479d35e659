-- The orders, with an element for each column.
COPY (
  SELECT '<orders>'
  UNION ALL
  SELECT concat('<order>',
    '<order_id>', order_id, '</order_id>',
    '<customer_id>', customer_id, '</customer_id>',
    '<order_date>', order_date, '</order_date>',
    '<sku>', sku, '</sku>',
    '<quantity>', quantity, '</quantity>',
    '<unit_price>', unit_price, '</unit_price>',
    '<discount_pct>', discount_pct, '</discount_pct>',
    '<status>', status, '</status>',
    '<region>', region, '</region>',
    '<customer_name>', customer_name, '</customer_name>',
    '<email>', email, '</email>',
    '<note>', note, '</note>',
    '</order>')
  FROM typed_csv('orders.csv', order_columns())
  UNION ALL
  SELECT '</orders>'
) TO 'out/orders.xml' (FORMAT csv, HEADER false, QUOTE '', ESCAPE '');
