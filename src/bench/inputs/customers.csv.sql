-- A customer for every ten orders.
COPY (
  SELECT id AS customer_id, name_of(id) AS name, email_of(id, name) AS email,
    CASE WHEN unit(id, 'segment') < 0.6 THEN 'consumer'
         WHEN unit(id, 'segment') < 0.9 THEN 'small_business'
         ELSE 'enterprise' END AS segment,
    pick(id, 'city', ['Portland', 'Austin', 'Columbus', 'Denver', 'Raleigh', 'Madison', 'San Diego', 'Albany']) AS city,
    pick_day(id, 'signup') AS signup_date,
    money(int_between(id, 'limit', 10, 400) * 5000) AS credit_limit
  FROM range(1, customer_count() + 1) AS ids(id)
) TO 'out/customers.csv' (FORMAT csv);
