package dev.clinker.record;

/**
 * Where a row was read.
 *
 * @param row the record's number in its file, from 1, headers and blank rows aside
 * @param line the physical line that it starts on, from 1; 0 in a format without lines
 * @param place where the row stood in its stream before a cluster shuffled it, to put it back; 0 at any other time
 */
public record Origin(SourceFile file, long row, long line, Document document, long place) {
    /** Of a row that no single record gave, such as an aggregate's. */
    public static final Origin NONE = new Origin(SourceFile.NONE, 0, 0, Document.PLAIN);

    public Origin(SourceFile file, long row, long line, Document document) {
        this(file, row, line, document, 0);
    }

    public Origin(SourceFile file, long row, long line) {
        this(file, row, line, Document.PLAIN);
    }

    public Origin at(long otherPlace) {
        return new Origin(file, row, line, document, otherPlace);
    }

    /** The id of the file within which the document and its frame are numbered; -1 if they lie in no one file. */
    public int fileOfDocument() {
        return document.spansFiles() ? SourceFile.NONE.id() : file.id();
    }
}
