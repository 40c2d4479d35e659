package dev.clinker.cxl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.CodePoints;
import dev.clinker.record.JsonText;
import dev.clinker.record.JsonValues;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Base64;

/** Digests of strings, base64 and JSON. */
final class EncodingMethods {
    private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);
    private static final int STEPS_PER_DIGEST = 32;
    private static final int STEPS_PER_PARSE = 64;
    private static final int BYTES_PER_STEP = 8;
    /** A map, or an entry of one, takes the room of this many elements of an array. */
    private static final int ITEMS_PER_ENTRY = 3;

    static final Family FAMILY = Family.of("Digests, base64 and JSON",
            "A digest is taken of the text's UTF-8, and written as 64 hexadecimal digits in lower case.",
            Builtin.method(Kinds.STRING, "sha256")
                    .returns(Type.STRING)
                    .doc("The SHA-256 digest. Anyone can test a guess against it, so it does not hide short values.")
                    .example("'abc'.sha256().left(8)", "'ba7816bf'")
                    .implementedBy(EncodingMethods::sha256),
            Builtin.method(Kinds.STRING, "hmac_sha256")
                    .parameter(Parameter.string("key"))
                    .returns(Type.STRING)
                    .doc("The HMAC-SHA-256 under `key`: a stable pseudonym that only a holder of the key can check.")
                    .example("'what do ya want for nothing?'.hmac_sha256('Jefe').left(8)", "'5bdcc146'")
                    .implementedBy(EncodingMethods::hmacSha256),
            Builtin.method(Kinds.STRING, "to_base64")
                    .returns(Type.STRING)
                    .doc("The text's UTF-8 as base64, in the standard alphabet with padding.")
                    .example("'Tromsø'.to_base64()", "'VHJvbXPDuA=='")
                    .implementedBy(EncodingMethods::toBase64),
            Builtin.method(Kinds.STRING, "from_base64")
                    .returns(Type.STRING)
                    .doc("The text that such base64 stands for. The record fails if it is not base64, or not of UTF-8.")
                    .example("'VHJvbXPDuA=='.from_base64()", "'Tromsø'")
                    .implementedBy(EncodingMethods::fromBase64),
            Builtin.method(Kinds.STRING, "parse_json")
                    .returns(Type.ANY)
                    .doc("The value that the text holds as JSON. The record fails if it is malformed or repeats a key.")
                    .example("'{\"qty\": [2, 5]}'.parse_json().qty[1]", "5")
                    .implementedBy(EncodingMethods::parseJson),
            Builtin.method(Kinds.STRING, "try_parse_json")
                    .returns(Type.ANY)
                    .doc("The same, but null for text that is malformed or repeats a key.")
                    .example("'[1,'.try_parse_json()", "null")
                    .implementedBy(EncodingMethods::tryParseJson),
            Builtin.method(Kinds.ANY, "to_json")
                    .returns(Type.STRING)
                    .doc("The value as JSON without spaces. Decimals and dates become strings.")
                    .example("{n: 2.0, on: #2030-04-18#}.to_json()", "'{\"n\":2.0,\"on\":\"2030-04-18\"}'")
                    .implementedBy(EncodingMethods::toJson));

    private EncodingMethods() {}

    private static Value sha256(WorkMeter work, StringValue text) {
        work.charge(STEPS_PER_DIGEST + text.byteLength() / BYTES_PER_STEP);
        return hex(work, work.digests().sha256(text));
    }

    private static Value hmacSha256(WorkMeter work, StringValue text, StringValue key) {
        work.charge(2 * STEPS_PER_DIGEST + ((long) text.byteLength() + key.byteLength()) / BYTES_PER_STEP);
        return hex(work, work.digests().hmacSha256(text, key));
    }

    private static Value hex(WorkMeter work, byte[] digest) {
        byte[] out = work.newString(2L * digest.length);
        for (int i = 0; i < digest.length; i++) {
            out[2 * i] = HEX_DIGITS[(digest[i] >> 4) & 0xF];
            out[2 * i + 1] = HEX_DIGITS[digest[i] & 0xF];
        }
        return StringValue.slice(out, 0, out.length);
    }

    private static Value toBase64(WorkMeter work, StringValue text) {
        byte[] out = work.newString(4L * Math.ceilDiv(text.byteLength(), 3));
        Base64.getEncoder().encode(text.detached().bytes(), out);
        return StringValue.slice(out, 0, out.length);
    }

    private static Value fromBase64(WorkMeter work, StringValue text) {
        work.chargeReading(text.byteLength());
        byte[] out = work.newString(3L * Math.ceilDiv(text.byteLength(), 4));
        int length;
        try {
            length = text.byteLength() % 4 == 0 ? Base64.getDecoder().decode(text.detached().bytes(), out) : -1;
        } catch (IllegalArgumentException malformed) {
            length = -1;
        }
        if (length < 0) {
            throw new RecordFailure(ValueText.quote(text) + " is not base64 in the standard alphabet with padding");
        }
        if (!CodePoints.isAscii(out, 0, length) && !isUtf8(ByteBuffer.wrap(out, 0, length))) {
            throw new RecordFailure("the base64 " + ValueText.quote(text) + " does not stand for UTF-8 text");
        }
        return StringValue.slice(out, 0, length);
    }

    private static boolean isUtf8(ByteBuffer bytes) {
        return !UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(bytes.remaining()), true).isError();
    }

    private static Value parseJson(WorkMeter work, StringValue text) {
        payForParsing(work, text);
        return work.adopt(JsonValues.parse(text));
    }

    /** Passing a limit is no fault of the text, and still fails the record. */
    private static Value tryParseJson(WorkMeter work, StringValue text) {
        payForParsing(work, text);
        Value parsed;
        try {
            parsed = JsonValues.parse(text);
        } catch (RecordFailure malformed) {
            return Value.NULL;
        }
        return work.adopt(parsed);
    }

    /** Counts the punctuation outside strings, since the values may take fifty times the room of their text. */
    private static void payForParsing(WorkMeter work, StringValue text) {
        work.charge(STEPS_PER_PARSE + text.byteLength() / BYTES_PER_STEP);
        long items = 0;
        boolean inString = false;
        int position = text.start();
        while (position < text.end()) {
            byte character = text.bytes()[position];
            position += character == '\\' ? 2 : 1;
            inString ^= character == '"';
            if (!inString) {
                items += switch (character) {
                    case ',', '[' -> 1;
                    case '{', ':' -> ITEMS_PER_ENTRY - 1;
                    default -> 0;
                };
            }
        }
        work.checkItems(items);
        work.charge(items);
    }

    private static Value toJson(WorkMeter work, Value value) {
        work.admitText(0, value);
        ByteBuilder out = new ByteBuilder();
        JsonText.COMPACT.append(out, value);
        return work.string(out);
    }
}
