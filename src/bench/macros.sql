-- Macros for the SQL of the inputs and the workloads.

CREATE MACRO order_columns() AS {
  'order_id': 'BIGINT', 'customer_id': 'BIGINT', 'order_date': 'DATE', 'sku': 'VARCHAR',
  'quantity': 'BIGINT', 'unit_price': 'DECIMAL(12,2)', 'discount_pct': 'BIGINT',
  'status': 'VARCHAR', 'region': 'VARCHAR', 'customer_name': 'VARCHAR', 'email': 'VARCHAR', 'note': 'VARCHAR'
};

CREATE MACRO customer_columns() AS {
  'customer_id': 'BIGINT', 'name': 'VARCHAR', 'email': 'VARCHAR', 'segment': 'VARCHAR',
  'city': 'VARCHAR', 'signup_date': 'DATE', 'credit_limit': 'DECIMAL(12,2)'
};

-- A CSV file with nothing left to detect.
CREATE MACRO typed_csv(path, types) AS TABLE
  FROM read_csv(path, auto_detect = false, header = true, delim = ',', quote = '"', escape = '"', columns = types);

-- The orders, with an empty note as a job reads it: an empty text, not a null.
CREATE MACRO orders_with_notes(path) AS TABLE
  SELECT * REPLACE (coalesce(note, '') AS note) FROM typed_csv(path, order_columns());

-- Random draws that depend only on the row's id and the draw's name, so that threads cannot change the data.
CREATE MACRO unit(id, draw) AS (hash(hash(id, draw)) % 1000000007) / 1000000007;
CREATE MACRO int_between(id, draw, low, high) AS low + floor(unit(id, draw) * (high - low + 1))::INTEGER;
CREATE MACRO pick(id, draw, items) AS items[int_between(id, draw, 1, len(items))];
CREATE MACRO pick_word(id, draw, words) AS pick(id, draw, string_split(words, ' '));
CREATE MACRO pick_day(id, draw) AS DATE '2023-01-01' + int_between(id, draw, 0, 1095);

CREATE MACRO money(cents) AS (cents * 0.01)::DECIMAL(12,2);
CREATE MACRO sku_of(number) AS 'SKU-' || lpad(number::VARCHAR, 5, '0');
CREATE MACRO customer_count() AS greatest(1, getvariable('rows') // 10);
CREATE MACRO name_of(customer) AS
  pick_word(customer, 'first name',
    'James Mary Robert Linda Michael Sarah David Emma Daniel Olivia Thomas Grace Wei Priya Ahmed Fatima Kenji '
    || 'Yuki Carlos Ana Ivan Olga Noah Amara Lucas Hannah Omar Nina José Zoë Renée Łukasz')
  || ' ' || pick_word(customer, 'last name',
    'Smith Johnson Williams Brown Jones Miller Davis Wilson Anderson Taylor Moore Jackson Chen Patel Kim Nguyen '
    || 'Okafor Tanaka Rossi Silva Kowalski Petrov Haddad O''Brien Cohen Larsen Schmidt Dubois Walker Müller García '
    || 'Dvořák');
CREATE MACRO mailbox(name) AS translate(name, ' éëŁüířá''', '.eeLuira');
CREATE MACRO email_of(customer, name) AS
  if(unit(customer, 'case') < 0.8, lower(mailbox(name)), mailbox(name)) || customer || '@'
  || pick_word(customer, 'domain', 'example.com example.org mail.example.net Corp.Example.com');

-- Payments, of which this share have one amount. The ledger has them in another order, up to two days off, and has 5%
-- with a wrong amount.
CREATE MACRO bank_lines(alike) AS TABLE
  SELECT id, money(if(unit(id, 'alike') < alike, 999, int_between(id, 'amount', 100, 5000000))) AS amount,
    pick_day(id, 'day') AS day
  FROM range(getvariable('rows')) AS ids(id);
CREATE MACRO ledger_lines(alike) AS TABLE
  SELECT id, amount + if(unit(id, 'wrong') < 0.05, 0.01, 0) AS amount, day + int_between(id, 'delay', -2, 2) AS day
  FROM bank_lines(alike)
  ORDER BY unit(id, 'place');
