/** The {@code /files} endpoints: files that are sent once, in pieces if need be. Start at {@link FileController}. */
@NullMarked
package dev.clinker.service.file;

import org.jspecify.annotations.NullMarked;
