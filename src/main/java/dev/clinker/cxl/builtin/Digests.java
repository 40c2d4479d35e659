package dev.clinker.cxl.builtin;

import dev.clinker.record.StringValue;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The hash functions of one thread. Finding one, or giving it a key, costs more than hashing a short text. */
final class Digests {
    private static final String HMAC = "HmacSHA256";
    /** A longer key is not kept between calls. */
    private static final int MAX_KEPT_KEY_BYTES = 1024;

    private @Nullable MessageDigest sha256;
    private @Nullable Mac hmac;
    private @Nullable StringValue hmacKey;

    byte[] sha256(StringValue text) {
        try {
            if (sha256 == null) {
                sha256 = MessageDigest.getInstance("SHA-256");
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
        sha256.update(text.bytes(), text.start(), text.byteLength());
        return sha256.digest();
    }

    byte[] hmacSha256(StringValue text, StringValue key) {
        try {
            if (hmac == null) {
                hmac = Mac.getInstance(HMAC);
            }
            if (!key.equals(hmacKey)) {
                // The JDK refuses an empty key. HMAC pads keys with zeros, so a single zero is the same key.
                hmac.init(key.isEmpty()
                        ? new SecretKeySpec(new byte[1], HMAC)
                        : new SecretKeySpec(key.bytes(), key.start(), key.byteLength(), HMAC));
                hmacKey = key.byteLength() <= MAX_KEPT_KEY_BYTES ? key.detached() : null;
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JVM has HMAC-SHA-256", e);
        }
        hmac.update(text.bytes(), text.start(), text.byteLength());
        return hmac.doFinal();
    }
}
