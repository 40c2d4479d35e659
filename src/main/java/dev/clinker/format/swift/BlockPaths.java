package dev.clinker.format.swift;

import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.PathToken;
import dev.clinker.format.edi.path.StepNames;
import dev.clinker.format.edi.segment.Selector;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a step into a block other than 4 gives. */
final class BlockPaths {
    private static final List<String> APP_HEADER_NAMES = List.of("message_type");
    private static final Pattern MESSAGE_TYPE = Pattern.compile("[IO](\\d{3})");

    private BlockPaths() {}

    /** Empty if a mistake is reported. */
    static Optional<Selector> selector(HeaderBlock block, PathToken step, PathDiagnostics mistakes) {
        String name = step.text();
        boolean exists = switch (block) {
            case BASIC_HEADER -> false;
            case APP_HEADER -> StepNames.indexOf(APP_HEADER_NAMES, step) >= 0;
            case USER_HEADER -> name.matches("\\d{3}");
            case TRAILER -> name.matches("[A-Z]{3}");
        };
        if (!exists) {
            mistakes.report(step.span(), "`" + block.id() + "` has no part `" + name + "`")
                    .help("a path gives a whole block, `block2.message_type`, or a nested tag such as `block3.108` or "
                            + "`block5.CHK`");
            return Optional.empty();
        }
        return Optional.of(Selector.of(segment -> Selector.valueOf(block == HeaderBlock.APP_HEADER
                ? messageType(segment.text().toString())
                : nested(segment.text().toString(), name))));
    }

    /** From the text of block 2; empty if it names none. */
    static String messageType(String block) {
        Matcher type = MESSAGE_TYPE.matcher(block);
        return type.lookingAt() ? type.group(1) : "";
    }

    /** The value of the first such tag directly inside the block; empty if there is none. */
    private static String nested(String block, String tag) {
        String opening = "{" + tag + ":";
        int depth = 0;
        int start = -1;
        for (int at = 0; at < block.length(); at++) {
            if (depth == 0 && block.startsWith(opening, at)) {
                start = at + opening.length();
            }
            depth += HeaderBlock.nesting(block.charAt(at));
            if (depth == 0 && start >= 0) {
                return block.substring(start, at);
            }
        }
        return "";
    }
}
