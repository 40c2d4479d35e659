package dev.clinker.format.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.clinker.format.BadFile;
import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Outline;
import dev.clinker.format.document.SectionIndex;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.nested.TreeReader;
import dev.clinker.format.text.Encodings;
import dev.clinker.format.text.PlainBytes;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
            Charset charset = encoding == null ? XmlDeclaration.charset(plain) : encoding;
            TextInput text = TextInput.of(plain, charset, context.resources());
            XmlDeclaration.allowSpaceBefore(text);
            return text;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(plain);
            throw failure;
        }
    }

    /** A document's XML declaration, which names its charset. */
    private static final class XmlDeclaration {
        private static final int LONGEST_DECLARATION = 1024;
        private static final Pattern DECLARATION = Pattern.compile(
                "\\s*<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)[\"']");
        private static final Pattern AFTER_SPACE = Pattern.compile("\\s+<\\?(xml)\\s");
        /** One of each family of charsets that spell a declaration alike. */
        private static final List<Charset> FAMILIES = List.of(ISO_8859_1, UTF_16LE, UTF_16BE,
                Charset.forName("IBM037"));

        private XmlDeclaration() {}

        /** Null if none is named, or a byte order mark comes first. The stream is left where it was. */
        static @Nullable Charset charset(InputStream markable) throws IOException {
            markable.mark(LONGEST_DECLARATION);
            byte[] head = markable.readNBytes(LONGEST_DECLARATION);
            markable.reset();
            for (Charset family : FAMILIES) {
                Matcher declaration = DECLARATION.matcher(new String(head, family));
                if (declaration.lookingAt()) {
                    return checked(declaration.group(1), head);
                }
            }
            return null;
        }

        /**
         * XML forbids space before the declaration, but templates leave it there. Such a declaration is renamed, so
         * that the parser passes over it as a processing instruction and still counts lines and columns as they are.
         */
        static void allowSpaceBefore(TextInput text) throws IOException {
            text.fill(LONGEST_DECLARATION);
            Matcher late = AFTER_SPACE.matcher(new String(text.bytes(), text.start(), text.available(), ISO_8859_1));
            if (late.lookingAt()) {
                text.bytes()[text.start() + late.start(1)] = '_';
            }
        }

        private static Charset checked(String name, byte[] head) {
            Charset charset = Encodings.named(name).orElseThrow(() -> unusable(name, "no charset has that name"));
            if (!new String(head, charset).stripLeading().startsWith("<?xml")) {
                throw unusable(name, "the file is not saved in it");
            }
            return charset;
        }

        private static BadFile unusable(String name, String why) {
            return new BadFile("the XML declaration on line 1 names `" + name + "`, but " + why
                    + "; set `encoding` to the charset that the file was saved in, such as `UTF-8`", 1);
        }
    }
}
