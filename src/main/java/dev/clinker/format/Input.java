package dev.clinker.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;

/** The bytes of one upload. They can be opened any number of times, and whoever opens them closes them. */
public interface Input {

    /** The client's name for the file: a label only. */
    String name();

    long size();

    SeekableByteChannel openChannel() throws IOException;

    /** False if its channel starts again from the top for each step back, as in a compressed file of a zip. */
    default boolean seeksQuickly() {
        return true;
    }

    /** The upload that it came in: a zip, or else itself. */
    default Input sentIn() {
        return this;
    }

    default InputStream open() throws IOException {
        return Channels.newInputStream(openChannel());
    }
}
