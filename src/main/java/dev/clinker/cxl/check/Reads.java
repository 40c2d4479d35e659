package dev.clinker.cxl.check;

import java.util.List;

/**
 * What a program or expression takes from outside itself.
 *
 * @param columns input columns, in input order; in a combine, as {@code qualifier.column}
 * @param sections of {@code $doc}
 * @param sourceRow whether it reads {@code $source.row}
 */
public record Reads(List<String> columns, List<ScopedVariable> variables, List<String> sections, boolean sourceRow) {}
