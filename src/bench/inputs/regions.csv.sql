-- The market of every region.
COPY (
  FROM (VALUES ('north', 'domestic'), ('south', 'domestic'), ('east', 'domestic'), ('west', 'domestic'),
    ('central', 'domestic'), ('emea', 'europe'), ('apac', 'asia'), ('latam', 'americas')) AS regions(region, market)
) TO 'out/regions.csv' (FORMAT csv);
