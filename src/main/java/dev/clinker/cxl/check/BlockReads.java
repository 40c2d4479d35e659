package dev.clinker.cxl.check;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;

/** Notes what one expression of an output's {@code set} reads. */
final class BlockReads {
    final Set<BlockVariable> offered;
    final Set<BlockVariable> variables = EnumSet.noneOf(BlockVariable.class);
    /** By their spelling, the columns and variables of a row that stand outside any aggregate call. */
    final SequencedMap<String, Term> plain = new LinkedHashMap<>();
    boolean readsRows;

    BlockReads(Set<BlockVariable> offered) {
        this.offered = offered;
    }

    Term note(String name, Term term, Place place) {
        readsRows = true;
        if (place != Place.ARGUMENT) {
            plain.putIfAbsent(term instanceof Term.DocumentField field && name.startsWith("$doc")
                    ? name + "." + field.field()
                    : name, term);
        }
        return term;
    }
}
