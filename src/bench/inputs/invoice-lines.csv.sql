-- The lines of an invoice for every twenty orders, each with one to five lines. Partners take turns.
COPY (
  WITH invoices AS (
    SELECT id, int_between(id, 'lines', 1, 5) AS lines
    FROM range(1, 1 + greatest(1, getvariable('rows') // 20)) AS ids(id)
  ), lines AS (
    SELECT id, 10 * id + unnest(range(lines)) AS line FROM invoices
  )
  SELECT 'PARTNER' || id % 10 AS partner, 'INV-' || id AS invoice, pick_day(id, 'day') AS day,
    'PO-' || int_between(id, 'po', 1000, 99999) AS po, name_of(id) AS ship_name,
    pick_word(id, 'city', 'Otterby Gullhaven Sampleton Reedmouth') AS ship_city,
    sku_of(int_between(line, 'sku', 1, 20000)) AS sku,
    pick(line, 'text', ['Fountain pen, blue', 'Sketch pad A5', 'Ink, 30 ml', NULL]) AS text,
    int_between(line, 'quantity', 1, 20) AS qty, money(int_between(line, 'price', 99, 50000)) AS price
  FROM lines
  ORDER BY line
) TO 'out/invoice-lines.csv' (FORMAT csv);
