package dev.clinker.format.xml;

/**
 * How the names in a document become the names of fields.
 *
 * @param qualified whether an element keeps its namespace prefix
 */
record FieldNames(String attributePrefix, boolean qualified) {
    static final FieldNames UNQUALIFIED = new FieldNames("@", false);

    String ofElement(String written) {
        return qualified ? written : written.substring(written.indexOf(':') + 1);
    }

    String ofAttribute(String written) {
        return attributePrefix + written;
    }
}
