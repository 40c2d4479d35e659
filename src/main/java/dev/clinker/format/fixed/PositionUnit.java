package dev.clinker.format.fixed;

/** What a position counts, once the file's charset is known. */
enum PositionUnit {
    /** Also the bytes of a charset that has one for each character. */
    CODE_POINTS,
    UTF_8_BYTES,
    /** Of a charset such as Shift_JIS. Fields are found in the file's own bytes, since it may have a state. */
    ENCODED_BYTES
}
