package dev.clinker.yaml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Diagnostics.Report;
import dev.clinker.diagnostic.FileText;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.YamlNode.Invalid;
import dev.clinker.yaml.YamlNode.Mapping;
import dev.clinker.yaml.YamlNode.Scalar;
import dev.clinker.yaml.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Builds one file's tree from its events. Throws {@link Abandoned} where there can be no tree. */
final class TreeBuilder {
    private static final String STANDARD_TAGS = "tag:yaml.org,2002:";
    private static final String NON_SPECIFIC_TAG = "!";

    private final FileText file;
    private final Events events;
    private final Diagnostics diagnostics;
    private final TreeLimits limits;
    private final Anchors anchors;
    /** Where the last value ended. A block's own end event lies later, at whatever follows the block. */
    private int lastEnd;

    TreeBuilder(FileText file, Events events, int maxDepth, Diagnostics diagnostics) {
        this.file = file;
        this.events = events;
        this.diagnostics = diagnostics;
        this.limits = new TreeLimits(maxDepth, diagnostics);
        this.anchors = new Anchors(limits, diagnostics);
    }

    YamlNode document() {
        events.next(); // The start of the stream.
        Event start = events.next();
        if (start.getEventId() == Event.ID.StreamEnd) {
            throw empty(events.span(start));
        }
        YamlNode root = node(events.next(), 0);
        events.next(); // The end of the document.
        Event following = events.next();
        if (following.getEventId() != Event.ID.StreamEnd) {
            diagnostics.error(Code.MALFORMED_YAML, events.span(following), "a second YAML document begins here")
                    .help("a file holds one document: remove this `---`, or send what follows by itself");
            throw new Abandoned("several documents");
        }
        if (root instanceof Scalar scalar && scalar.isOmitted()) {
            throw empty(root.span());
        }
        return root;
    }

    private Abandoned empty(Span place) {
        diagnostics.error(Code.MALFORMED_YAML, place, "the YAML document is empty");
        return new Abandoned("an empty document");
    }

    /** @param depth how many collections enclose the value */
    private YamlNode node(Event event, int depth) {
        return node(event, depth, false);
    }

    private YamlNode node(Event event, int depth, boolean isItem) {
        limits.checkErrors(events.span(event));
        if (event instanceof AliasEvent alias) {
            lastEnd = events.end(event);
            return anchors.resolve(alias.getAlias().getValue(), events.span(event), depth);
        }
        Optional<Anchors.Slot> slot = ((NodeEvent) event).getAnchor().map(anchor -> anchors.open(anchor.getValue()));
        YamlNode node = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : collection((CollectionStartEvent) event, depth + 1, isItem);
        slot.ifPresent(opened -> opened.fill(node));
        return node;
    }

    private YamlNode scalar(ScalarEvent event) {
        int start = contentStart(event);
        lastEnd = events.end(event);
        SourceText source = new ScalarText(file, start, lastEnd, event.getScalarStyle(), event.getValue());
        while (lastEnd > start && ScalarLayout.isSpace(file.text().charAt(lastEnd - 1))) {
            lastEnd--;
        }
        Span span = file.span(start, lastEnd);
        if (event.getTag().isEmpty()) {
            return new Scalar(source, event.isPlain() ? CoreType.ofPlain(source.text()) : CoreType.STR, span);
        }
        String tag = shortForm(event.getTag().get());
        Optional<CoreType> type = tag.equals(NON_SPECIFIC_TAG) ? Optional.of(CoreType.STR) : CoreType.ofTag(tag);
        if (type.isEmpty()) {
            return refuseTag(tag, file.span(events.start(event), lastEnd));
        }
        if (!type.get().admits(source.text())) {
            diagnostics.error(Code.WRONG_SHAPE, span, ValueText.quote(source.text()) + " is not a valid `" + tag + "`");
            return new Invalid(span);
        }
        return new Scalar(source, type.get(), span);
    }

    /** Where a scalar begins, past its anchor and tag and any comment among them. */
    private int contentStart(ScalarEvent event) {
        String text = file.text();
        int end = events.end(event);
        int position = events.start(event);
        while (position < end && "&!# \t\r\n".indexOf(text.charAt(position)) >= 0) {
            String stops = text.charAt(position) == '#' ? "\r\n" : " \t\r\n";
            while (position < end && stops.indexOf(text.charAt(position)) < 0) {
                position++;
            }
            position = Math.min(position + 1, end);
        }
        return position;
    }

    private YamlNode collection(CollectionStartEvent event, int depth, boolean isItem) {
        limits.checkDepth(depth, events.span(event));
        boolean isMapping = event instanceof MappingStartEvent;
        YamlNode node = isMapping ? mapping(events.start(event), depth, isItem) : sequence(events.start(event), depth);
        String tag = event.getTag().map(TreeBuilder::shortForm).orElse(NON_SPECIFIC_TAG);
        boolean standard = tag.equals(NON_SPECIFIC_TAG) || tag.equals(isMapping ? "!!map" : "!!seq");
        return standard ? node : refuseTag(tag, node.span());
    }

    private Sequence sequence(int start, int depth) {
        List<YamlNode> items = new ArrayList<>();
        Event event = events.next();
        while (event.getEventId() != Event.ID.SequenceEnd) {
            items.add(node(event, depth, true));
            event = events.next();
        }
        return new Sequence(items, close(start, event));
    }

    private YamlNode mapping(int start, int depth, boolean isItem) {
        MappingBuilder mapping = new MappingBuilder(diagnostics);
        Event event = events.next();
        while (event.getEventId() != Event.ID.MappingEnd) {
            YamlNode key = node(event, depth);
            YamlNode value = node(events.next(), depth);
            if (event instanceof ScalarEvent scalar && scalar.isPlain() && scalar.getValue().equals("<<")) {
                mapping.merge(key.span(), value);
            } else {
                mapping.put(key, value);
            }
            event = events.next();
        }
        return mapping.build(close(start, event), isItem);
    }

    private Span close(int start, Event end) {
        boolean isBracket = events.end(end) > events.start(end);
        if (isBracket) {
            lastEnd = events.end(end);
        }
        return file.span(start, Math.max(start, lastEnd));
    }

    private Invalid refuseTag(String tag, Span span) {
        diagnostics.error(Code.NOT_SUPPORTED, span, "the YAML tag " + ValueText.quote(tag) + " is not supported here")
                .help("remove the tag; if the `!` is part of the value, put the value in quotes");
        return new Invalid(span);
    }

    private static String shortForm(String tag) {
        return tag.replace(STANDARD_TAGS, "!!");
    }

    /** Gathers one mapping's entries. Its own keys win over merged ones, and an earlier merged one over a later. */
    private static final class MappingBuilder {
        private final Diagnostics diagnostics;
        private final Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
        private final SequencedMap<String, Span> ownKeys = new LinkedHashMap<>();
        private final List<Spanned<String>> repeats = new ArrayList<>();
        private boolean complete = true;

        MappingBuilder(Diagnostics diagnostics) {
            this.diagnostics = diagnostics;
        }

        void put(YamlNode key, YamlNode value) {
            if (!(key instanceof Scalar name)) {
                refuse(key, "a key must be text", "if the brackets or braces are part of a value, put it in quotes");
            } else if (isFirst(name.text(), name.span())) {
                // Removing a merged entry first lets the key stand where it is written.
                entries.remove(name.text());
                entries.put(name.text(), new YamlNode.Entry(new Spanned<>(name.text(), name.span()), value));
            }
        }

        void merge(Span key, YamlNode value) {
            if (!isFirst("<<", key)) {
                complete = false;
                return;
            }
            List<YamlNode> sources = value instanceof Sequence sequence ? sequence.items() : List.of(value);
            for (YamlNode source : sources) {
                if (source instanceof Mapping mapping) {
                    mapping.entries().forEach(entry -> entries.putIfAbsent(entry.key().value(), entry));
                    complete &= mapping.complete();
                } else {
                    refuse(source, "only a mapping can be merged with `<<`", "write `<<: *name` or `<<: [*one, *two]`");
                }
            }
        }

        /** @param isItem whether the mapping is an item of a list */
        YamlNode build(Span span, boolean isItem) {
            if (isItem && holdsSecondItem()) {
                reportRepeat(repeats.getFirst()).help("if this starts the next item of the list, put `- ` before it");
                return new Invalid(span);
            }
            for (Spanned<String> key : repeats) {
                reportRepeat(key)
                        .help(key.value().equals("<<")
                                ? "merge several mappings with `<<: [*one, *two]`"
                                : "keep one of them");
            }
            return new Mapping(List.copyOf(entries.values()), complete, span);
        }

        /** Whether the keys start over from the first, as they do where an item lacks its dash. */
        private boolean holdsSecondItem() {
            return repeats.size() > 1 && repeats.getFirst().value().equals(ownKeys.firstEntry().getKey());
        }

        private boolean isFirst(String key, Span span) {
            boolean first = ownKeys.putIfAbsent(key, span) == null;
            if (!first && repeats.size() <= Reading.MAX_ERRORS) {
                repeats.add(new Spanned<>(key, span));
            }
            return first;
        }

        private Report reportRepeat(Spanned<String> key) {
            return diagnostics
                    .error(Code.DUPLICATE_KEY, key.span(),
                            "the key " + ValueText.quote(key.value()) + " is written twice")
                    .related("first written here", Objects.requireNonNull(ownKeys.get(key.value())));
        }

        private void refuse(YamlNode node, String message, String help) {
            complete = false;
            if (!(node instanceof Invalid) && diagnostics.errorCount() <= Reading.MAX_ERRORS) {
                diagnostics.error(Code.WRONG_SHAPE, node.span(), message).help(help);
            }
        }
    }

    /** A scalar's value. Few scalars are ever asked where a character stands, so that is worked out on first use. */
    private static final class ScalarText implements SourceText {
        private static final Pattern TIGHT_COMMENT = Pattern.compile("[ \\t]+#\\S");

        private final FileText file;
        private final int from;
        private final int to;
        private final ScalarStyle style;
        private final String value;
        private volatile @Nullable ScalarLayout layout;

        /** The scalar is written at {@code from} to {@code to} in the file, quotes or block header included. */
        ScalarText(FileText file, int from, int to, ScalarStyle style, String value) {
            this.file = file;
            this.from = from;
            this.to = to;
            this.style = style;
            this.value = value;
        }

        @Override
        public String text() {
            return value;
        }

        @Override
        public Span span(int start, int end) {
            if (value.isEmpty()) {
                return file.span(from, from);
            }
            ScalarLayout places = layout;
            if (places == null) {
                places = new ScalarLayout(file.text(), from, to, style, value);
                layout = places;
            }
            int first = start < value.length() ? places.start(start) : afterLast(places);
            return file.span(first, end > start ? places.end(end - 1) : first);
        }

        @Override
        public boolean isCutByComment() {
            String text = file.text();
            return style == ScalarStyle.PLAIN && TIGHT_COMMENT.matcher(text).region(to, text.length()).lookingAt();
        }

        /** The end of the text stays on its last line, although a block's value ends with a line break. */
        private int afterLast(ScalarLayout places) {
            int last = value.length() - 1;
            return value.charAt(last) == '\n' ? places.start(last) : places.end(last);
        }
    }
}
