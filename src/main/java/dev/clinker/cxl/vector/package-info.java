/**
 * Runs CXL on a batch of rows at once, in loops over vectors.
 *
 * <p>Start at {@link VectorCompiler}. The closures of {@code cxl.eval} remain what defines the language. A loop here
 * takes only the everyday case of an operator; for any other value it calls the code that the closures call, and a row
 * that fails is deferred to the closures, which make the error. A text with anything else in it, such as a closure, an
 * {@code emit each} or a {@code trace}, is deferred for all rows. {@code VectorAgreementTest} holds the two equal.
 */
@NullMarked
package dev.clinker.cxl.vector;

import org.jspecify.annotations.NullMarked;
