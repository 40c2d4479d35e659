package dev.clinker.format.xlsx;

/** One item of a source's {@code sheet}. */
public sealed interface SheetChoice {
    /** Written {@code *}, which no sheet's name can hold. */
    record AllVisible() implements SheetChoice {}

    /** Counting from 1, hidden sheets too. */
    record Numbered(int number) implements SheetChoice {}

    record Named(String name) implements SheetChoice {}
}
