package dev.clinker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.OutputBlocks;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.ValueText;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import org.jspecify.annotations.Nullable;

/** The characters that an output's charset has. Belongs to one thread. */
public final class Repertoire {
    private final Charset charset;
    private final @Nullable CharsetEncoder encoder;

    public Repertoire(Charset charset) {
        this.charset = charset;
        this.encoder = charset.equals(UTF_8) ? null : charset.newEncoder();
    }

    public Charset charset() {
        return charset;
    }

    /** @throws RecordFailure if the UTF-8 text from {@code start} to {@code end} has a character that it lacks */
    public void check(OutputBlocks.Item item, byte[] bytes, int start, int end) {
        if (encoder == null) {
            return;
        }
        String text = new String(bytes, start, end - start, UTF_8);
        if (!encoder.canEncode(text)) {
            String lacking = text.codePoints().mapToObj(Character::toString)
                    .filter(character -> !encoder.canEncode(character))
                    .findFirst()
                    .orElse(text);
            throw item.unwritable("it holds " + ValueText.quote(lacking) + ", which " + charset.name()
                    + " lacks; declare a wider character set, or set `encoding`");
        }
    }
}
