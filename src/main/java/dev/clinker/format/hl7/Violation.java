package dev.clinker.format.hl7;

/**
 * How a message departs from the standard. Its problem may quote the user's data: never log it.
 *
 * @param sequence the segment's number among those with its id, from 1
 * @param field 0 if the fault is the whole segment's
 */
record Violation(Kind kind, String segment, int sequence, int field, String problem) {

    /** Which rule is broken. */
    enum Kind {
        UNKNOWN_TYPE,
        SEGMENT_ORDER,
        REQUIRED_FIELD,
        DATA_TYPE
    }

    /** A segment's id, or a field such as {@code PID-3}. */
    String location() {
        return field == 0 ? segment : segment + "-" + field;
    }
}
