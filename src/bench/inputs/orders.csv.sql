-- Orders in 12 columns. About 2% name no known customer. Of the notes, 35% are empty, 16% have commas, 3.8% have
-- quotes or a backslash, and 0.2% have two lines.
COPY (
  WITH draws AS (
    SELECT id, int_between(id, 'customer', 1, customer_count()) AS customer, unit(id, 'status') AS status_draw,
      unit(id, 'note') AS note_draw
    FROM range(10000001, 10000001 + getvariable('rows')) AS ids(id)
  )
  SELECT id AS order_id,
    customer + if(unit(id, 'unknown') < 0.02, customer_count(), 0) AS customer_id,
    pick_day(id, 'day') AS order_date,
    sku_of(int_between(id, 'sku', 1, 20000)) AS sku,
    1 + floor(unit(id, 'quantity') ** 2 * 20)::INTEGER AS quantity,
    money(99 + floor(unit(id, 'price') * unit(id, 'markup') * 50000)::INTEGER) AS unit_price,
    pick(id, 'discount', [0, 0, 0, 0, 0, 5, 10, 10, 15, 25]) AS discount_pct,
    CASE WHEN status_draw < 0.55 THEN 'delivered' WHEN status_draw < 0.75 THEN 'shipped'
         WHEN status_draw < 0.85 THEN 'pending' WHEN status_draw < 0.95 THEN 'cancelled'
         ELSE 'returned' END AS status,
    pick_word(customer, 'region', 'north south east west central emea apac latam') AS region,
    c.name AS customer_name,
    c.email,
    CASE WHEN note_draw < 0.35 THEN NULL
         WHEN note_draw < 0.80 THEN pick(id, 'text', ['leave at the front desk', 'gift wrap requested',
           'call before delivery', 'repeat order from the spring catalogue', 'deliver to the café next door',
           'invoice goes to accounts payable', 'signature required'])
         WHEN note_draw < 0.96 THEN pick(id, 'text', ['fragile, keep upright', 'second floor, ring twice, then wait',
           'if nobody is home, try the neighbour', 'split shipment, rest to follow'])
         WHEN note_draw < 0.998 THEN pick(id, 'text', ['label it "urgent"', 'wants the 27" model, not the 24"',
           'form is in docs\returns, page 2'])
         ELSE pick(id, 'text', [E'gate code changed\nask the porter', E'two parcels:\n"A" first, then "B"'])
    END || ' (ref ' || int_between(id, 'ref', 1000, 99999) || ')' AS note
  FROM draws JOIN typed_csv('customers.csv', customer_columns()) AS c ON c.customer_id = customer
  ORDER BY id
) TO 'out/orders.csv' (FORMAT csv);
