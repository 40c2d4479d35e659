package dev.clinker.cxl.check;

import java.util.Locale;

/** The members of {@code $window}. All see the whole partition, except {@code cumulative_sum} and under a frame. */
public enum WindowFunction {
    ROW_NUMBER("row_number()", 0, 0, "This record's place, from 1.", "row_number()"),
    RANK("rank()", 0, 0, "The place of the first record that ties with this one.", "rank()"),
    DENSE_RANK("dense_rank()", 0, 0, "As `rank`, with no gaps after ties.", "dense_rank()"),
    COUNT("count()", 0, 0, "The size of the partition.", "count()"),
    SUM("sum(e)", 1, 1, "The exact total, of the type of `e`.", "sum(amount)"),
    AVG("avg(e)", 1, 1, "The mean: a decimal for decimals, otherwise a float.", "avg(amount)"),
    CUMULATIVE_SUM("cumulative_sum(e)", 1, 1, "The running total through this record.", "cumulative_sum(amount)"),
    MIN("min(e)", 1, 1, "The least value.", "min(placed)"),
    MAX("max(e)", 1, 1, "The greatest value.", "max(placed)"),
    FIRST_VALUE("first_value(e)", 1, 1, "`e` for the first record, even if null.", "first_value(amount * qty)"),
    LAST_VALUE("last_value(e)", 1, 1, "`e` for the last record, even if null.", "last_value(amount * qty)"),
    FIRST("first().c", 0, 0, "Column `c` of the first record.", "first().sku"),
    LAST("last().c", 0, 0, "Column `c` of the last record.", "last().sku"),
    LAG("lag([n]).c", 0, 1, "Column `c` of the record `n` places back (1 by default), or null.", "lag(1).amount"),
    LEAD("lead([n]).c", 0, 1, "Column `c` of the record `n` places on (1 by default), or null.", "lead(2).amount"),
    ANY("any(p)", 1, 1, "Whether `p` holds for any record, as with `or`.", "any(qty > 9)"),
    EXISTS("exists(p)", 1, 1, "The same as `any`.", "exists(qty > 9)"),
    EVERY("every(p)", 1, 1, "Whether `p` holds for every record, as with `and`.", "every(qty > 0)"),
    NOT_EXISTS("not_exists(p)", 1, 1, "The same as `every(not p)`.", "not_exists(qty == 0)"),
    COLLECT("collect(e)", 1, 1, "An array of the values that are not null.", "collect(sku)"),
    DISTINCT("distinct(e)", 1, 1, "As `collect`, without repeats.", "distinct(sku)");

    private final Signature signature;
    private final String doc;
    private final String example;

    WindowFunction(String signature, int fewest, int most, String doc, String example) {
        this.signature = new Signature("$window." + signature, fewest, most);
        this.doc = doc;
        this.example = "$window." + example;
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

    /** Whether it picks a record, of which a column must then be named. */
    boolean picksRecord() {
        return this == FIRST || this == LAST || this == LAG || this == LEAD;
    }

    /** As CXL spells it, after {@code $window.}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
