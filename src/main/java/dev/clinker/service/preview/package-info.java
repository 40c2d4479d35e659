/**
 * What reads data within one request and stores nothing: a preview of the first rows at every node, and a pipeline
 * drafted from a sample file.
 *
 * <p>Start at {@link PreviewController} or {@link DraftController}. {@link Trials} admits and bounds both.
 */
@NullMarked
package dev.clinker.service.preview;

import org.jspecify.annotations.NullMarked;
