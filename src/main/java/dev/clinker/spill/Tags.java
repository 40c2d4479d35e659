package dev.clinker.spill;

/** The first byte of an encoded value, and of an encoded document. */
final class Tags {
    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int INT = 3;
    static final int FLOAT = 4;
    static final int WIDE_DECIMAL = 5;
    static final int LONG_STRING = 6;
    static final int DATE = 7;
    static final int DATE_TIME = 8;
    static final int ARRAY = 9;
    static final int MAP = 10;
    /** A float that keeps the digits it was read from. */
    static final int FLOAT_DIGITS = 11;

    /** Plus the scale. */
    static final int DECIMAL = 16;

    /** Plus the length. */
    static final int STRING = 48;
    static final int MAX_SHORT_STRING = 255 - STRING;

    /** In place of the count of a row's carried fields, plus one: it has none, and no origin either. */
    static final int BARE_ROW = 0;

    static final int PLAIN_DOCUMENT = 0;
    static final int INLINE_DOCUMENT = 1;
    static final int STORED_DOCUMENT = 2;
    /** Leads a row's place, which its document follows. */
    static final int PLACE = 3;

    private Tags() {}
}
