package dev.clinker.testing;

import dev.clinker.format.Input;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.channels.ByteArraySeekableByteChannel;

/** An upload that is held in memory. */
public record BytesInput(String name, byte[] content) implements Input {

    @Override
    public long size() {
        return content.length;
    }

    @Override
    public SeekableByteChannel openChannel() {
        return ByteArraySeekableByteChannel.wrap(content);
    }
}
