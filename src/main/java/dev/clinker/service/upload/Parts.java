package dev.clinker.service.upload;

import dev.clinker.format.Input;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.springframework.http.HttpStatus;

/**
 * A pipeline and what was sent with it, whether just received or long stored.
 *
 * @param owner who sent them
 * @param all in the order in which they were sent, with exactly one {@link Part#PIPELINE}
 */
public record Parts(String owner, List<Part> all, Opener opener) {

    /** Finds a part's bytes. */
    @FunctionalInterface
    public interface Opener {
        SeekableByteChannel open(Part part) throws IOException;
    }

    public Parts {
        all = List.copyOf(all);
    }

    public Part pipeline() {
        return named(Part.PIPELINE).orElseThrow();
    }

    public Optional<Part> vars() {
        return named(Part.VARS);
    }

    /** All but the pipeline and its variables. */
    public List<Part> files() {
        return all.stream().filter(part -> !isText(part.name())).toList();
    }

    public Input input(Part part) {
        return new PartInput(part, opener);
    }

    /** The part that {@link #input} made this of, or the zip that it is in. */
    public static Part partOf(Input input) {
        return ((PartInput) input.sentIn()).part();
    }

    /** Only for a part whose size is bounded. */
    public String text(Part part) throws IOException {
        try {
            return decode(input(part).open());
        } catch (CharacterCodingException undecodable) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                    "`%s` has bytes that are not text in UTF-8; save it as UTF-8".formatted(part.name()));
        }
    }

    /** Reads and closes it: UTF-8, unless a byte order mark says UTF-16. */
    public static String decode(InputStream content) throws IOException {
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(content)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : StandardCharsets.UTF_8;
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes.readAllBytes())).toString();
        }
    }

    public static boolean isText(String name) {
        return name.equals(Part.PIPELINE) || name.equals(Part.VARS);
    }

    public Optional<Part> named(String name) {
        return all.stream().filter(part -> part.name().equals(name)).findFirst();
    }

    private record PartInput(Part part, Opener opener) implements Input {

        @Override
        public String name() {
            return part.fileName();
        }

        @Override
        public long size() {
            return part.size();
        }

        @Override
        public SeekableByteChannel openChannel() throws IOException {
            return opener.open(part);
        }
    }
}
