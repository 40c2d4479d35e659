-- The inputs, as the pipelines of the same names declare them.
CREATE OR REPLACE TEMPORARY VIEW orders (order_id BIGINT, customer_id BIGINT, order_date DATE, sku STRING,
    quantity BIGINT, unit_price DECIMAL(12,2), discount_pct BIGINT, status STRING, region STRING,
    customer_name STRING, email STRING, note STRING)
  USING csv OPTIONS (path 'orders-flat.csv', header true, escape '"');
CREATE OR REPLACE TEMPORARY VIEW customers (customer_id BIGINT, name STRING, email STRING, segment STRING,
    city STRING, signup_date DATE, credit_limit DECIMAL(12,2))
  USING csv OPTIONS (path 'customers.csv', header true, escape '"');
