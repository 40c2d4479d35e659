/**
 * What the formats share for outputs that have {@code set}: the options that name the levels, and the check of a
 * value against the output's charset.
 */
@NullMarked
package dev.clinker.format.build;

import org.jspecify.annotations.NullMarked;
