-- The orders, one JSON object a line.
COPY (
  FROM orders_with_notes('orders.csv')
) TO 'out/orders.ndjson' (FORMAT json);
