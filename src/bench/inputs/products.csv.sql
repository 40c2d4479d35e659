-- A product for every SKU.
COPY (
  SELECT sku_of(id) AS sku,
    pick_word(id, 'category', 'tools garden kitchen lighting office outdoor paint plumbing safety storage') AS category,
    money(int_between(id, 'cost', 50, 9000)) AS unit_cost,
    unit(id, 'active') < 0.9 AS active
  FROM range(1, 20001) AS ids(id)
) TO 'out/products.csv' (FORMAT csv);
