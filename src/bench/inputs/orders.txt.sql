-- The orders in fixed width. Notes are left out, since they may hold line ends.
COPY (
  SELECT concat(
    lpad(order_id::VARCHAR, 10, ' '),
    lpad(customer_id::VARCHAR, 9, ' '),
    rpad(order_date::VARCHAR, 10, ' '),
    rpad(sku::VARCHAR, 9, ' '),
    lpad(quantity::VARCHAR, 4, ' '),
    lpad(unit_price::VARCHAR, 10, ' '),
    lpad(discount_pct::VARCHAR, 3, ' '),
    rpad(status::VARCHAR, 10, ' '),
    rpad(region::VARCHAR, 8, ' '),
    rpad(customer_name::VARCHAR, 24, ' '),
    rpad(email::VARCHAR, 48, ' '))
  FROM typed_csv('orders.csv', order_columns())
) TO 'out/orders.txt' (FORMAT csv, HEADER false, QUOTE '', ESCAPE '');
