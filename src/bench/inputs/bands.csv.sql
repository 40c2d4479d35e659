-- 250 price bands that do not overlap.
COPY (
  SELECT id AS band, money(id * 200) AS low, money(id * 200 + 200) AS high, money(40 + id * 3) AS fee
  FROM range(250) AS ids(id)
) TO 'out/bands.csv' (FORMAT csv);
