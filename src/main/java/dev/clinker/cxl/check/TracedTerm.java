package dev.clinker.cxl.check;

/** A term, and what its value depends on. */
record TracedTerm(Term term, ValueDependencies uses) {}
