package dev.clinker.cxl.builtin;

import dev.clinker.record.ValueText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.safere.Matcher;
import org.safere.Pattern;

/**
 * Reads a pattern in RE2's syntax, which is the one that users are promised, and writes it in Java's, which SafeRE
 * takes. The two differ in {@code $}, {@code \s}, {@code \v}, octal escapes, {@code (?U)} and the names of classes.
 *
 * <p>It also works out what compiling would cost, since SafeRE writes out nested repeats in full.
 */
final class Re2Syntax {
    static final int MAX_DEPTH = 100;
    static final int MAX_GROUPS = 100;
    /** What the translation must be compiled with: only a line feed ends a line, and case is Unicode's. */
    static final int FLAGS = Pattern.UNIX_LINES | Pattern.UNICODE_CASE;

    private static final int MAX_COUNT = 1_000;
    private static final int MAX_SIZE = 12_000;
    /** The size of an instruction that reads nothing, as opposed to 1 for one that reads a character. */
    private static final int BRANCH = 4;
    private static final int MAX_SET_UP = 20_000;
    private static final int SET_UP_OF_RANGE = 8;
    private static final int SET_UP_OF_UNICODE_CLASS = 256;
    private static final int FOLDED_PER_SET_UP = 8;
    private static final int LAST_FOLDED = 0x1044F;
    private static final int COST_OF_A_PATTERN = 30;
    /** Each instruction has its own copy of its class. */
    private static final int COST_BESIDE_LARGE_CLASSES = 16;
    private static final int RANGES_OF_LARGE_CLASSES = 2_000;
    private static final int BYTES_OF_A_STATE = 128;
    private static final int END = -1;
    private static final int UNBOUNDED = -1;
    private static final String NEEDS_BACKTRACKING = "; backreferences and lookaround are not supported";

    private static final Pattern COUNTS = Pattern.compile("(0|[1-9]\\d{0,7})(,(0|[1-9]\\d{0,7})?)?\\}");
    private static final int LONGEST_COUNTS = 18;
    private static final Pattern GROUP_NAME = Pattern.compile("\\w+");
    private static final Pattern FLAG_CHANGE = Pattern.compile("[imsU]*(-[imsU]+)?");
    private static final Pattern CATEGORY = Pattern.compile("[CLMNPSZ][a-z]?");
    private static final Pattern SCRIPT = Pattern.compile("[A-Z]\\w+");
    private static final Map<String, String> ASCII_CLASSES = Map.ofEntries(
            Map.entry("alnum", "0-9A-Za-z"),
            Map.entry("alpha", "A-Za-z"),
            Map.entry("ascii", "\\x00-\\x7F"),
            Map.entry("blank", "\\t\\x20"),
            Map.entry("cntrl", "\\x00-\\x1F\\x7F"),
            Map.entry("digit", "0-9"),
            Map.entry("graph", "\\x21-\\x7E"),
            Map.entry("lower", "a-z"),
            Map.entry("print", "\\x20-\\x7E"),
            Map.entry("punct", "\\x21-\\x2F\\x3A-\\x40\\x5B-\\x60\\x7B-\\x7E"),
            Map.entry("space", "\\t-\\r\\x20"),
            Map.entry("upper", "A-Z"),
            Map.entry("word", "0-9A-Za-z_"),
            Map.entry("xdigit", "0-9A-Fa-f"));

    private final String source;
    private final StringBuilder out = new StringBuilder();
    private final Deque<Group> open = new ArrayDeque<>();
    private final Set<String> groupNames = new HashSet<>();
    private @Nullable String fault;
    private int position;
    /** The letters of the flags that are set. Only {@code i} is passed on; the others are applied here. */
    private String flags = "";
    private boolean outFoldsCase;
    private Last last = Last.NOTHING;
    private long size;
    private long sizeOfLastItem;
    private long setUp;
    private int groups;
    private boolean hasChoice;
    private boolean hasInnerLoop;

    /** What held when a group was opened. */
    private record Group(long size, String flags, boolean outFoldsCase) {}

    /** What a repeat would apply to. */
    private enum Last {
        NOTHING,
        CHARACTER,
        GROUP,
        REPEAT
    }

    private Re2Syntax(String source) {
        this.source = source;
    }

    static Re2Syntax read(String source) {
        Re2Syntax syntax = new Re2Syntax(source);
        while (syntax.position < source.length() && syntax.fault == null) {
            syntax.readItem();
            syntax.checkBounds();
        }
        if (!syntax.open.isEmpty()) {
            syntax.fail("missing closing )");
        }
        return syntax;
    }

    /** Why it is malformed or must not be compiled, if so. */
    @Nullable
    String fault() {
        return fault;
    }

    /** Meaningful only if there is no fault. */
    String translation() {
        return out.toString();
    }

    /** About the instructions and steps that compiling takes; for a fault, what it took to find that. */
    long cost() {
        return fault == null
                ? COST_OF_A_PATTERN + size * (hasLargeClasses() ? COST_BESIDE_LARGE_CLASSES : 1) + setUp
                : position;
    }

    /** The most that a state of its DFA takes: a set of instructions, and a way on for each range of characters. */
    long bytesOfAState() {
        long ranges = 2L * source.length() + (hasLargeClasses() ? RANGES_OF_LARGE_CLASSES : 0);
        return BYTES_OF_A_STATE + Integer.BYTES * size + Long.BYTES * ranges;
    }

    /**
     * Whether the search for each match in turn may read the rest of the text every time. That takes a loop which can
     * fail after a long way, and another way to match without it, as in {@code a*b|a}.
     */
    boolean mayReread() {
        return hasChoice && hasInnerLoop;
    }

    private boolean hasLargeClasses() {
        return setUp >= SET_UP_OF_UNICODE_CLASS;
    }

    private void checkBounds() {
        if (size > MAX_SIZE) {
            fail("it is too large once its repeats are written out");
        } else if (setUp > MAX_SET_UP) {
            fail("its character classes are too large");
        } else if (open.size() > MAX_DEPTH) {
            fail("its groups nest more than " + MAX_DEPTH + " deep");
        } else if (groups > MAX_GROUPS) {
            fail("it has more than " + MAX_GROUPS + " capturing groups; `(?:…)` does not capture");
        }
    }

    private void readItem() {
        int character = next();
        switch (character) {
            case '(' -> openGroup();
            case ')' -> closeGroup();
            case '[' -> addCharacter(readClass());
            case '{' -> readCounts();
            case '\\' -> readEscapedItem();
            case '*' -> repeat("*", 0, UNBOUNDED);
            case '+' -> repeat("+", 1, UNBOUNDED);
            case '?' -> repeat("?", 0, 1);
            case '.' -> addCharacter(has('s') ? "(?s:.)" : ".");
            // Java's own `^` misses the one line of an empty text.
            case '^' -> addAssertion(has('m') ? "\\A|(?m:^)" : "\\A");
            case '$' -> addAssertion(has('m') ? "(?m:$)" : "\\z");
            case '|' -> {
                out.append('|');
                size += BRANCH;
                last = Last.NOTHING;
                hasChoice = true;
            }
            default -> addCharacter(literal(character));
        }
    }

    private void openGroup() {
        Group group = new Group(size, flags, outFoldsCase);
        if (!skip("?") || readGroupName()) {
            groups++;
            size += BRANCH;
            out.append('(');
        } else if (readFlags()) {
            out.append("(?:");
        } else {
            // Bare flags are no item: a repeat after them applies to the one before.
            return;
        }
        open.push(group);
        last = Last.NOTHING;
    }

    private boolean readGroupName() {
        boolean looksBehind = source.startsWith("<=", position) || source.startsWith("<!", position);
        if (looksBehind || !(skip("P<") || skip("<"))) {
            return false;
        }
        String name = readUpTo(">");
        if (name == null || !GROUP_NAME.matcher(name).matches()) {
            fail("invalid name of a group");
        } else if (!groupNames.add(name)) {
            fail("two groups are named " + ValueText.quote(name));
        }
        return true;
    }

    /** Says whether they open a group. */
    private boolean readFlags() {
        int start = position;
        while (position < source.length() && "imsU-".indexOf(source.charAt(position)) >= 0) {
            position++;
        }
        String change = source.substring(start, position);
        int end = next();
        if ((end != ':' && end != ')') || !FLAG_CHANGE.matcher(change).matches()) {
            fail("invalid or unsupported Perl syntax at " + quoteFrom(start - 2)
                    + ("=!<".indexOf(end) >= 0 ? NEEDS_BACKTRACKING : ""));
        }
        String set = flags + StringUtils.substringBefore(change, "-");
        String cleared = StringUtils.substringAfter(change, "-");
        flags = Stream.of("i", "m", "s", "U").filter(flag -> set.contains(flag) && !cleared.contains(flag))
                .collect(Collectors.joining());
        return end == ':';
    }

    private void closeGroup() {
        Group group = open.poll();
        if (group == null) {
            fail("unexpected )");
            return;
        }
        out.append(')');
        flags = group.flags();
        outFoldsCase = group.outFoldsCase();
        size += BRANCH;
        sizeOfLastItem = size - group.size();
        last = Last.GROUP;
    }

    private void readCounts() {
        Matcher counts = COUNTS.matcher(
                source.substring(position, Math.min(position + LONGEST_COUNTS, source.length())));
        if (!counts.lookingAt()) {
            addCharacter(literal('{'));
            return;
        }
        position += counts.end();
        int least = Integer.parseInt(counts.group(1));
        int most = least;
        if (counts.group(2) != null) {
            most = counts.group(3) == null ? UNBOUNDED : Integer.parseInt(counts.group(3));
        }
        if (Math.max(least, most) > MAX_COUNT || (most != UNBOUNDED && most < least)) {
            fail("invalid repeat count at " + ValueText.quote("{" + counts.group()) + "; the most is " + MAX_COUNT);
        }
        repeat("{" + counts.group(), least, most);
    }

    private void repeat(String operator, int least, int most) {
        if (last == Last.NOTHING || last == Last.REPEAT) {
            fail("there is nothing for " + ValueText.quote(operator) + " to repeat");
        }
        boolean lazy = skip("?") != has('U');
        out.append(operator).append(lazy ? "?" : "");
        boolean endsPattern = open.isEmpty() && (position == source.length() || source.startsWith("|", position));
        hasInnerLoop |= most == UNBOUNDED && !(endsPattern && last == Last.CHARACTER);
        hasChoice |= last == Last.GROUP && least != most;
        long added = (Math.max(Math.max(least, most), 1) - 1) * sizeOfLastItem + Math.max(most - least, 1L) * BRANCH;
        size += added;
        sizeOfLastItem += added;
        last = Last.REPEAT;
    }

    private void readEscapedItem() {
        if (skip("Q")) {
            while (position < source.length() && !skip("\\E")) {
                addCharacter(literal(next()));
            }
        } else if (skip("b") || skip("B") || skip("A") || skip("z")) {
            addAssertion(source.substring(position - 2, position));
        } else {
            String named = readNamedClass();
            addCharacter(named != null ? named : literal(readEscape()));
        }
    }

    private String readClass() {
        StringBuilder members = new StringBuilder(skip("^") ? "[^" : "[");
        do {
            members.append(readMember());
        } while (fault == null && !skip("]"));
        return members.append(']').toString();
    }

    private String readMember() {
        setUp += SET_UP_OF_RANGE;
        int start = position;
        if (source.startsWith("[:", start) && source.indexOf(":]", start + 2) >= 0) {
            position += 2;
            boolean negated = skip("^");
            String members = ASCII_CLASSES.get(Objects.requireNonNull(readUpTo(":]")));
            if (members == null) {
                fail("unknown class " + quoteFrom(start));
            }
            return (negated ? "[^" : "[") + members + "]";
        }
        String named = skip("\\") ? readNamedClass() : null;
        if (named != null) {
            return named;
        }
        position = start;
        int first = readClassCharacter();
        if (source.startsWith("-]", position) || !skip("-")) {
            return literal(first);
        }
        int end = readClassCharacter();
        if (end < first) {
            fail("invalid character class range at " + quoteFrom(start));
        }
        if (has('i')) {
            setUp += Math.max(Math.min(end, LAST_FOLDED) - first, 0) / FOLDED_PER_SET_UP;
        }
        return literal(first) + "-" + literal(end);
    }

    private int readClassCharacter() {
        int character = next();
        if (character == END) {
            fail("missing closing ]");
        }
        return character == '\\' ? readEscape() : character;
    }

    /** After a backslash: the class that {@code \d}, {@code \pL} or the like names, or else null with nothing read. */
    private @Nullable String readNamedClass() {
        int start = position;
        int letter = next();
        String members = switch (letter) {
            case 'd', 'D' -> "0-9";
            case 's', 'S' -> "\\t\\n\\f\\r\\x20";
            case 'w', 'W' -> "0-9A-Za-z_";
            default -> null;
        };
        if (members != null) {
            return (Character.isUpperCase(letter) ? "[^" : "[") + members + "]";
        }
        if (letter == 'p' || letter == 'P') {
            return readUnicodeClass(letter == 'P');
        }
        position = start;
        return null;
    }

    private String readUnicodeClass(boolean negated) {
        int start = position - 2;
        setUp += SET_UP_OF_UNICODE_CLASS;
        int first = next();
        String written = first == '{' ? readUpTo("}") : literal(first);
        String name = written == null ? "" : written.substring(written.startsWith("^") ? 1 : 0);
        String opening = negated == (written != null && written.startsWith("^")) ? "[" : "[^";
        if (name.equals("Any")) {
            return opening + "\\x00-\\x{10FFFF}]";
        }
        boolean isCategory = CATEGORY.matcher(name).matches();
        if (!isCategory && !SCRIPT.matcher(name).matches()) {
            fail("unknown class " + quoteFrom(start));
        }
        return opening + "\\p{" + (isCategory ? "gc=" : "script=") + name + "}]";
    }

    /** The character that a backslash, which has been read, and what follows it stand for. */
    private int readEscape() {
        int start = position - 1;
        int character = next();
        int control = "afnrtv".indexOf(character);
        if (control >= 0) {
            return "\007\f\n\r\t\013".charAt(control);
        }
        int code = character;
        if (character == 'x') {
            code = readHexadecimal();
        } else if (character == '0' || (isDigit(character, 8) && isDigit(peek(), 8))) {
            position--;
            code = readDigits(8, 3);
        } else if (isDigit(character, Character.MAX_RADIX)) {
            code = END;
        }
        if (code == END) {
            fail("invalid escape sequence at " + quoteFrom(start)
                    + ("123456789k".indexOf(character) >= 0 ? NEEDS_BACKTRACKING : ""));
        }
        return code;
    }

    /** {@link #END} if it is malformed. */
    private int readHexadecimal() {
        boolean braced = skip("{");
        int start = position;
        int code = readDigits(16, braced ? source.length() : 2);
        boolean whole = braced ? position > start && skip("}") : position == start + 2;
        return whole && code <= Character.MAX_CODE_POINT ? code : END;
    }

    private int readDigits(int radix, int most) {
        int number = 0;
        for (int i = 0; i < most && isDigit(peek(), radix); i++) {
            number = Math.min(number * radix + Character.digit(next(), radix), Character.MAX_CODE_POINT + 1);
        }
        return number;
    }

    private static boolean isDigit(int character, int radix) {
        return character < 0x80 && Character.digit(character, radix) >= 0;
    }

    /** In a spelling that has no special meaning anywhere. */
    private static String literal(int character) {
        return isDigit(character, Character.MAX_RADIX)
                ? Character.toString(character)
                : "\\x{" + Integer.toHexString(character) + "}";
    }

    /** @param spelling matches one character */
    private void addCharacter(String spelling) {
        if (outFoldsCase != has('i')) {
            outFoldsCase = has('i');
            out.append(outFoldsCase ? "(?i)" : "(?-i)");
        }
        add(spelling, 1);
    }

    private void addAssertion(String spelling) {
        add("(?:" + spelling + ")", BRANCH);
    }

    private void add(String spelling, int itsSize) {
        out.append(spelling);
        size += itsSize;
        sizeOfLastItem = itsSize;
        last = Last.CHARACTER;
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    /** The first fault stands. */
    private void fail(String why) {
        fault = fault == null ? why : fault;
    }

    private String quoteFrom(int start) {
        return ValueText.quote(source.substring(start, position));
    }

    private int peek() {
        return position < source.length() ? source.codePointAt(position) : END;
    }

    private int next() {
        int character = peek();
        position += character == END ? 0 : Character.charCount(character);
        return character;
    }

    private boolean skip(String expected) {
        boolean found = source.startsWith(expected, position);
        position += found ? expected.length() : 0;
        return found;
    }

    /** The text before {@code end}, which is skipped too; null if it never comes. */
    private @Nullable String readUpTo(String end) {
        int found = source.indexOf(end, position);
        if (found < 0) {
            return null;
        }
        String text = source.substring(position, found);
        position = found + end.length();
        return text;
    }
}
