-- A rate for each region on four days in five, in no order.
COPY (
  SELECT region, DATE '2023-01-01' + n::INTEGER AS day, money(int_between(n, region, 50, 150)) AS rate
  FROM range(1096) AS days(n), unnest(string_split('north south east west central emea apac latam', ' ')) AS r(region)
  WHERE unit(n, region || ' day') < 0.8
  ORDER BY unit(n, region || ' place')
) TO 'out/rates.csv' (FORMAT csv);
