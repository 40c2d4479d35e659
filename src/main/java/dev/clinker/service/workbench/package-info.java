/**
 * Serves the workbench, whose files are the resources under {@code workbench/}, and the manual. The page is a client of
 * the public API, and all that is served here is the same on every server, so none of it needs a key.
 *
 * <p>Start at {@link WorkbenchConfiguration}.
 */
@NullMarked
package dev.clinker.service.workbench;

import org.jspecify.annotations.NullMarked;
