package dev.clinker.format.xml;

import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.frame.FrameablePlan;
import dev.clinker.format.nested.LayoutCache;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.nested.NameTree;
import dev.clinker.format.text.Framing;
import dev.clinker.format.xml.XmlLayout.XmlPart;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.Map;

record XmlWritePlan(XmlOutput options, XmlLayout layout) implements FrameablePlan {

    @Override
    public String extension() {
        return "xml";
    }

    @Override
    public String mediaType() {
        return options.text().mediaType("application/xml");
    }

    @Override
    public boolean needsFixedColumns() {
        return false;
    }

    @Override
    public Encoder encoder(Schema columns, Warnings warnings) {
        LayoutCache<XmlPart.Container> layouts = new LayoutCache<>(columns.names(),
                root -> layout.of(root, NameFaults.FAIL_RECORD));
        return options.text().checking(new XmlEncoder(layouts, layout.values()), columns);
    }

    @Override
    public Writer open(WriteContext context) throws IOException {
        XmlRoot root = options.root();
        Encoder encoder = encoder(context.columns(), context.resources().warnings());
        return options.text().open(context, encoder,
                Framing.around(root.opening(options.text().charset()) + ">", root.closing()));
    }

    @Override
    public FrameOptions frameOptions() {
        return options.frames();
    }

    @Override
    public Encoder sectionEncoder(End end, Schema fields, Warnings warnings) {
        return new XmlWritePlan(options, layoutOf(end)).encoder(fields, warnings);
    }

    @Override
    public void checkSection(End end, Schema fields, NameFaults faults) {
        layoutOf(end).of(NameTree.of(fields.names(), faults), faults);
    }

    @Override
    public Punctuation punctuation() {
        return Punctuation.around("<Document>", "</Document>");
    }

    private XmlLayout layoutOf(End end) {
        return new XmlLayout(end.toString(), new XmlValues(options.attributePrefix(), true), Map.of());
    }
}
