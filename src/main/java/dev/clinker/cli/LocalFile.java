package dev.clinker.cli;

import dev.clinker.format.Input;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of this machine, as an input. */
record LocalFile(String name, Path path, long size) implements Input {

    /** Under its name without folders, as curl would send it. */
    static LocalFile of(Path path) throws IOException {
        return new LocalFile(String.valueOf(path.getFileName()), path, Files.size(path));
    }

    @Override
    public SeekableByteChannel openChannel() throws IOException {
        return FileChannel.open(path);
    }
}
