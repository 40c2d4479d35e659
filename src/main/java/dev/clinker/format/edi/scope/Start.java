package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.path.SegmentPath;

/** Which paths may start at a segment. One that has found its first anchor can always go on to it. */
enum Start {
    ANY,
    ANCHORED,
    NONE;

    boolean admits(SegmentPath path) {
        return this == ANY || (this == ANCHORED && !path.anchors().isEmpty());
    }
}
