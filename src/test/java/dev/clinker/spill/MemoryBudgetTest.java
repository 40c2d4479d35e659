package dev.clinker.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.record.LimitExceeded;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(800);
    private final List<String> spilled = new ArrayList<>();

    @Test
    void asksTheLargestHolderFirstAndNoMoreThanNeeded() {
        new Holder("small", 100);
        new Holder("large", 500);

        budget.open("a table").reserve(400);

        assertThat(spilled).containsExactly("large");
        assertThat(budget.used()).isEqualTo(500);
        assertThat(budget.peak()).isEqualTo(600);
    }

    @Test
    void namesTheLimitAndSpillsNothingWhenThatCannotHelp() {
        new Holder("spool", 100);

        assertThatThrownBy(() -> budget.open("a group of `totals`").reserve(801))
                .isInstanceOf(LimitExceeded.class)
                .hasMessageContainingAll("a group of `totals`", "800", "job-memory");
        assertThat(spilled).isEmpty();
    }

    @Test
    void aLoanIsRepaidBySpilling() {
        AtomicLong loan = new AtomicLong(800);
        MemoryBudget borrower = new MemoryBudget(800, false, loan::get);
        AtomicReference<MemoryBudget.Reservation> spool = new AtomicReference<>();
        spool.set(borrower.open("spool", () -> spool.get().close()));

        assertThat(spool.get().tryReserve(1200)).isTrue();
        borrower.repay();
        assertThat(borrower.used()).isEqualTo(1200);

        loan.set(0);
        borrower.repay();
        assertThat(borrower.used()).isZero();
    }

    @Test
    void whatCannotSpillGetsNoLoan() {
        MemoryBudget borrower = new MemoryBudget(800, false, () -> 800);

        assertThatThrownBy(() -> borrower.open("a table").reserve(801)).isInstanceOf(LimitExceeded.class);
    }

    @Test
    void tellsTheLargestHolderToGoToDiskItself() {
        new Holder("small", 200);
        Holder large = new Holder("large", 450);

        assertThat(large.memory.tryReserve(100)).isFalse();
        assertThat(spilled).isEmpty();
    }

    @Test
    void letsAHolderGrowPastACrowdOfSmallerOnes() {
        Holder sort = new Holder("sort", 20);
        IntStream.range(0, 68).forEach(i -> new Holder("spool", 10));

        assertThat(sort.memory.tryReserve(100)).isTrue();
    }

    @Test
    void boundsAChainOfHoldersThatNeedMemoryToGoToDisk() {
        int[] nested = new int[1];
        List<Integer> depths = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            MemoryBudget.Reservation[] table = new MemoryBudget.Reservation[1];
            table[0] = budget.open("table", () -> {
                depths.add(++nested[0]);
                try (MemoryBudget.Reservation sort = budget.open("sort", () -> {})) {
                    sort.tryReserve(50);
                }
                table[0].close();
                nested[0]--;
            });
            table[0].reserve(100);
        }

        new Holder("last", 200);

        assertThat(depths).contains(2).doesNotContain(3);
    }

    private final class Holder {
        final MemoryBudget.Reservation memory;

        Holder(String name, long bytes) {
            memory = budget.open(name, () -> spill(name));
            memory.reserve(bytes);
        }

        private void spill(String name) {
            spilled.add(name);
            memory.close();
        }
    }
}
