/**
 * Inputs that a request names rather than sends, and the places in stores that it names for outputs.
 *
 * <p>Start at {@link References}. A reference is resolved once, to a part that says where the bytes are and pins them.
 */
@NullMarked
package dev.clinker.service.reference;

import org.jspecify.annotations.NullMarked;
