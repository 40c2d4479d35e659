package dev.clinker.engine.job;

/**
 * One download of a job.
 *
 * @param name the output node's name, which the files of a split output share; for a reject file, its path
 * @param path the user's relative path for it, shared only by the sheets of one workbook: a label, never
 *        a path on the server
 */
public record OutputFile(String name, String path, String mediaType) {}
