package dev.clinker.cxl.builtin;

import static dev.clinker.cxl.builtin.Calls.call;
import static dev.clinker.cxl.builtin.Calls.callWith;
import static dev.clinker.cxl.builtin.Calls.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.record.BoolValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a pipeline asks of the methods ends soon, in a result or in a failure that names a limit. */
class LimitsTest {
    private static final int MIB = 1 << 20;

    @Test
    void stringsAreMeasuredBeforeTheyAreMade() {
        assertThat(call(call("x", "repeat", 10 * MIB), "length")).isEqualTo(value(10 * MIB));
        assertTooLarge(() -> call("x", "repeat", 10 * MIB + 1));
        assertTooLarge(() -> call("abcd", "repeat", 1L << 62));
        assertTooLarge(() -> call("x", "pad_left", Long.MAX_VALUE));
        assertTooLarge(() -> call("x".repeat(MIB), "replace", "", "y".repeat(MIB)));
        assertTooLarge(() -> call("x".repeat(MIB), "regex_replace", "x+", "$0".repeat(1000)));
        assertTooLarge(() -> call(Collections.nCopies(100_000, 1), "join", "y".repeat(MIB)));
        assertTooLarge(() -> call(Collections.nCopies(100_000, new FloatValue(1e308)), "to_string"));
        assertTooLarge(() -> call(Collections.nCopies(100, value("y".repeat(MIB))), "to_json"));
    }

    @Test
    void containersAreMeasuredAsTheyGrow() {
        assertTooLarge(() -> call("x".repeat(MIB), "split", ""));
        assertTooLarge(() -> call("[" + "{},".repeat(MIB) + "1]", "try_parse_json"));
    }

    @Test
    void sharingCannotHideGrowth() {
        WorkMeter work = Calls.work();
        assertTooLarge(() -> {
            Value doubled = value(1);
            for (int i = 0; i < 40; i++) {
                doubled = work.array(List.of(doubled, doubled));
            }
        });
    }

    @Test
    void containersNestSixtyFourDeep() {
        Value deepest = call(MapValue.EMPTY, "set", "a" + ".a".repeat(63), 1);
        assertThatThrownBy(() -> Calls.work().array(List.of(deepest))).hasMessageContaining("limit of 64");
        assertThatThrownBy(() -> call(MapValue.EMPTY, "set", "a" + ".a".repeat(100_000), 1))
                .hasMessageContaining("limit of 64");
    }

    @Test
    void quadraticSearchesRunOutOfSteps() {
        assertOutOfSteps(() -> call("a".repeat(2 * MIB), "contains", "a".repeat(MIB) + "b"));
        WorkMeter little = new WorkMeter(100_000, 0, () -> {}, message -> {});
        assertOutOfSteps(() -> callWith(little, "a".repeat(20_000), "regex_replace", "a*b|a", ""));
    }

    @Test
    void lettersThatGrowOrDependOnTheirWordTakeLinearTime() {
        assertThat(call("ß".repeat(MIB), "upper")).isEqualTo(value("SS".repeat(MIB)));
        assertThat(call("Σ".repeat(MIB), "lower")).isEqualTo(value("σ".repeat(MIB - 1) + "ς"));
    }

    @Test
    void eachRecordHasItsOwnAllowanceAndAllShareTheCheckpoints() {
        WorkMeter work = new WorkMeter(100, 0, () -> {
            throw new CancellationException();
        }, message -> {});
        assertThatThrownBy(() -> {
            for (int i = 0; i < 10_000; i++) {
                work.startRecord();
                work.charge(100);
            }
        }).isInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"((a{1000}){1000}){1000}", "(?:(?:a{99}){99}){99}", "(a{1000})(?i){1000}",
            "(a{1000})\\Q\\E{1000}", "([)]{1000}){1000}", "([]()]{1000}){1000}", "([[:alpha:])]{1000}){1000}",
            "(\\){1000}){1000}", "(\\Q)\\E{1000}){1000}", "(a{0,1000}){1000,}"})
    void refusesARegexThatWouldBeHuge(String regex) {
        assertThatThrownBy(() -> call("a", "matches", regex)).hasMessageContaining("too large");
    }

    @Test
    void refusesARegexThatIsTooDeepOrWide() {
        assertThatThrownBy(() -> call("a", "matches", "(?:".repeat(2000) + ")".repeat(2000)))
                .hasMessageContaining("nest");
        assertThatThrownBy(() -> call("a", "matches", "(a)".repeat(101))).hasMessageContaining("capturing groups");
        assertThatThrownBy(() -> call("a", "matches", "\\pL".repeat(1000))).hasMessageContaining("classes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"^.{0,1000}$", "(){1000}", "^{1000}\\b{1000}", "(?:a?){1000}", "[ᲀa]", "\\x{1000}{1000}|a",
            "(?i)[\\x{1}-\\x{1c7f}\\x{1c89}-\\x{10ffff}]", "(?i)\\p{Cyrillic}|\\PL|\\W|a", "a{,5}|a", "(?i)ᲀ"})
    void takesALargeRegexThatIsSafe(String regex) {
        assertThat(call("aᲀ", "matches", regex)).isEqualTo(BoolValue.TRUE);
    }

    @Test
    void eachRecordMayTakeExactlyTheLimitOfSteps() {
        WorkMeter work = new WorkMeter(100, 100, () -> {}, entry -> {});
        for (int record = 0; record < 2; record++) {
            work.startRecord();
            work.charge(100);
        }

        assertOutOfSteps(() -> work.charge(1));
    }

    private static void assertTooLarge(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(RecordFailure.class).hasMessageContaining("limit of 10 MiB");
    }

    private static void assertOutOfSteps(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(LimitExceeded.class).hasMessageContaining("clinker.limits.record-steps");
    }
}
