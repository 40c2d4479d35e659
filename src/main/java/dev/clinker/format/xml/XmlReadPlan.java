package dev.clinker.format.xml;

import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Outline;
import dev.clinker.format.document.SectionIndex;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.nested.TreeReader;
import dev.clinker.format.text.PlainBytes;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** @param outerPaths as {@link OuterFields} takes them */
record XmlReadPlan(XmlInput options, TreePlan trees, Outline outline,
        Map<OuterPath, Boolean> outerPaths) implements ReadPlan {

    @Override
    public Schema schema() {
        return trees.columns().schema();
    }

    @Override
    public Carrying carrying() {
        return trees.columns().undeclared().carrying(Carrying.LATE);
    }

    @Override
    public Map<String, Schema> sections() {
        return outline.schemas();
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        FieldNames names = new FieldNames(options.attributePrefix(),
                options.namespaces() == XmlInput.Namespaces.QUALIFY);
        SectionIndex sections = outline.isEmpty() ? null : new SectionIndex(context.resources().spill());
        try {
            if (sections != null) {
                XmlSections.find(text(context), names, outline, options.recordPath(), sections);
            }
            return new TreeReader(new TreeFile(trees, context),
                    new XmlRecords(text(context), options.recordPath(), names, outerPaths, sections));
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(sections);
            throw failure;
        }
    }

    private TextInput text(ReadContext context) throws IOException {
        return text(context, options.encoding());
    }

    static TextInput text(ReadContext context, @Nullable Charset encoding) throws IOException {
        InputStream plain = PlainBytes.open(context);
        try {
            Charset charset = encoding == null ? Declaration.charset(plain) : encoding;
            TextInput text = TextInput.of(plain, charset, context.resources());
            Declaration.allowSpaceBefore(text);
            return text;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(plain);
            throw failure;
        }
    }
}
