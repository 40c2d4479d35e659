/**
 * The jar's entry point, and the commands that run one pipeline on local files with no Spring, database or port.
 *
 * <p>Start at {@link Main}. The compiler and the engine are the service's; this package only finds the files that a
 * request would have sent, and puts the outputs in their places.
 */
@NullMarked
package dev.clinker.cli;

import org.jspecify.annotations.NullMarked;
