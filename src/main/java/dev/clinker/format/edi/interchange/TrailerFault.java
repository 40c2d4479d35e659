package dev.clinker.format.edi.interchange;

import dev.clinker.format.BadFile;

/**
 * An envelope whose trailer is missing or does not match.
 *
 * @param firstMessage the place in the file of the first message inside
 * @param lastMessage that of the last; one less than the first if the envelope is empty
 */
record TrailerFault(Envelopes.Wrapper envelope, long firstMessage, long lastMessage, BadFile error) {}
