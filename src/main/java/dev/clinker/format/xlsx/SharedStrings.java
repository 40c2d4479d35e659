package dev.clinker.format.xlsx;

import dev.clinker.format.FileMemory;
import dev.clinker.record.StringValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The texts that cells refer to by number, packed into blocks of UTF-8. They are read only as far as they are asked
 * for, so that a look at the first rows stays short.
 */
final class SharedStrings {
    private static final int BLOCK_BYTES = 32 * 1024;
    /** For each string: its block, its start and its end. */
    private static final int STRIDE = 3;

    private final FileMemory memory;
    private final List<byte[]> blocks = new ArrayList<>(List.of(new byte[0]));
    private @Nullable Part unread;
    private int used;
    private int[] places = new int[0];
    private int count;

    /** @param part null if the workbook has none */
    SharedStrings(@Nullable Part part, FileMemory memory) {
        this.unread = part;
        this.memory = memory;
    }

    /** Reads the part to its end, where its checksum is checked. */
    void readRest() throws IOException {
        readUpTo(Integer.MAX_VALUE);
    }

    StringValue get(int index) throws IOException {
        readUpTo(index);
        if (index >= count) {
            throw Archive.damaged("a cell refers to the shared string " + index + ", of " + count);
        }
        int at = index * STRIDE;
        return StringValue.slice(blocks.get(places[at]), places[at + 1], places[at + 2]);
    }

    private void readUpTo(int index) throws IOException {
        while (unread != null && count <= index) {
            if (!unread.nextElement()) {
                unread = null;
            } else if (unread.is("si")) {
                add(unread.richText());
            }
        }
    }

    private void add(StringValue text) {
        int length = text.byteLength();
        if (length > blocks.getLast().length - used) {
            int size = Math.max(length, BLOCK_BYTES);
            memory.reserve(size);
            blocks.add(new byte[size]);
            used = 0;
        }
        int at = count * STRIDE;
        if (at == places.length) {
            int more = STRIDE * (count / 2 + 1);
            memory.reserve((long) more * Integer.BYTES);
            places = Arrays.copyOf(places, at + more);
        }
        System.arraycopy(text.bytes(), text.start(), blocks.getLast(), used, length);
        places[at] = blocks.size() - 1;
        places[at + 1] = used;
        places[at + 2] = used + length;
        used += length;
        count++;
    }
}
