-- A tenth of the orders, and no more than a worksheet holds.
COPY (
  FROM typed_csv('orders.csv', order_columns())
  LIMIT least(getvariable('rows') // 10, 1000000)
) TO 'out/orders-sheet.csv' (FORMAT csv);
