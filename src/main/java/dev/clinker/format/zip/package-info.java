/**
 * Lets a zip that is no workbook stand for the files in it.
 *
 * <p>Start at {@link Unzipper}. Nothing is unpacked until a reader opens a file, and a name is only ever a label.
 */
@NullMarked
package dev.clinker.format.zip;

import org.jspecify.annotations.NullMarked;
