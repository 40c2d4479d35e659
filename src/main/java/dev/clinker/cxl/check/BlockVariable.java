package dev.clinker.cxl.check;

import java.util.List;

/** What an output's {@code set} may read about the block at hand. The node supplies it as it does a call's result. */
public enum BlockVariable {
    NUMBER("$block.number"),
    SERIAL("$block.serial"),
    BLOCKS("$block.blocks"),
    HL_COUNT("$message.hl_count"),
    LINES("$file.lines");

    private static final List<BlockVariable> ALL = List.of(values());

    private final String spelling;

    BlockVariable(String spelling) {
        this.spelling = spelling;
    }

    /** @param call below 0, since real calls have the numbers from 0 */
    public static BlockVariable ofCall(int call) {
        return ALL.get(-1 - call);
    }

    int call() {
        return -1 - ALL.indexOf(this);
    }

    @Override
    public String toString() {
        return spelling;
    }
}
