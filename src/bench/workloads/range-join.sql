-- Each order with the one of 250 bands that holds its price.
COPY (
  SELECT o.order_id, o.unit_price, b.band, b.fee * o.quantity AS fees
  FROM typed_csv('orders.csv', order_columns()) AS o
  JOIN typed_csv('bands.csv',
    {'band': 'BIGINT', 'low': 'DECIMAL(12,2)', 'high': 'DECIMAL(12,2)', 'fee': 'DECIMAL(12,2)'}) AS b
  ON o.unit_price >= b.low AND o.unit_price < b.high
) TO 'out/range-join.csv' (FORMAT csv, HEADER true);
