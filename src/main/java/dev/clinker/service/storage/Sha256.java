package dev.clinker.service.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** The checksum of stored files, in the spelling of {@code sha256sum}. */
public final class Sha256 {
    public static final String PREFIX = "sha256:";

    private static final int BLOCK_BYTES = 64 * 1024;

    private Sha256() {}

    /** The digits of a name such as {@code sha256:51ab…}. */
    public static Optional<String> parse(String name) {
        return Optional.of(name)
                .filter(written -> written.matches(PREFIX + "\\p{XDigit}{64}"))
                .map(written -> written.substring(PREFIX.length()).toLowerCase(Locale.ROOT));
    }

    public static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every JDK has SHA-256", impossible);
        }
    }

    /** Reads the channel to its end, and closes it. */
    public static void update(MessageDigest digest, ReadableByteChannel content) throws IOException {
        try (content) {
            ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
            while (content.read(block.clear()) >= 0) {
                digest.update(block.flip());
            }
        }
    }

    public static String of(String text) {
        return HexFormat.of().formatHex(start().digest(text.getBytes(UTF_8)));
    }

    public static String finish(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }
}
