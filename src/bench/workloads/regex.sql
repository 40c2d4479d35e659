-- Three regular expressions, a hash and a date pattern, in input order.
COPY (
  SELECT order_id,
    sha256(email) AS pseudonym,
    regexp_extract(email, '@([\w.-]+)$', 1) AS domain,
    regexp_matches(note, '(?i)fragile|urgent|signature') AS handle_with_care,
    regexp_replace(note, '\d+', '#', 'g') AS remark,
    strftime(order_date, '%d %b %Y') AS day
  FROM orders_with_notes('orders.csv')
) TO 'out/regex.csv' (FORMAT csv, HEADER true);
