package dev.clinker.cxl.check;

import java.util.Locale;

/** The functions over a group of records. They skip nulls, unless their description says otherwise. */
public enum AggregateFunction {
    COUNT("count([e])", 0, 1, "The number of records, or of values of `e`; also written `count(*)`.", "count(*)"),
    SUM("sum(e)", 1, 1, "The exact total, of the same kind of number as `e`.", "sum(amount)"),
    AVG("avg(e)", 1, 1, "The mean: a decimal for decimals, otherwise a float.", "avg(amount)"),
    MIN("min(e)", 1, 1, "The least value.", "min(placed)"),
    MAX("max(e)", 1, 1, "The greatest value.", "max(placed)"),
    COLLECT("collect(e)", 1, 1, "An array of the values in input order, nulls included.", "collect(sku)"),
    WEIGHTED_AVG("weighted_avg(v, w)", 2, 2, "The mean of `v`, each counted `w` times; null if the weights total 0.",
            "weighted_avg(amount, qty)"),
    COUNT_DISTINCT("count_distinct(e)", 1, 1, "The number of different values; 2.5 and 2.50 are one.",
            "count_distinct(sku)"),
    MEDIAN("median(e)", 1, 1, "The same as `percentile(e, 0.5)`.", "median(amount)"),
    PERCENTILE("percentile(e, p)", 2, 2, "The value at the fraction `p` of the sorted values, interpolated linearly: a "
            + "decimal for decimals, otherwise a float. `p` is a constant from 0 to 1.", "percentile(amount, 0.9)"),
    FIRST("first(e)", 1, 1, "`e` of the first record, even if null.", "first(sku)"),
    LAST("last(e)", 1, 1, "`e` of the last record, even if null.", "last(sku)"),
    MIN_BY("min_by(e, key)", 2, 2, "`e`, even if null, of the earliest record with the least `key`.",
            "min_by(sku, amount)"),
    MAX_BY("max_by(e, key)", 2, 2, "`e`, even if null, of the earliest record with the greatest `key`.",
            "max_by(sku, placed)"),
    JOIN("join(e, separator)", 2, 2, "The texts in input order, with `separator` between them.", "join(sku, \", \")");

    private final Signature signature;
    private final String doc;
    private final String example;

    AggregateFunction(String signature, int fewest, int most, String doc, String example) {
        this.signature = new Signature(signature, fewest, most);
        this.doc = doc;
        this.example = example;
    }

    public Signature signature() {
        return signature;
    }

    public String doc() {
        return doc;
    }

    public String example() {
        return example;
    }

    /** As CXL spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
