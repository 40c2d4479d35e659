package dev.clinker.service.workbench;

import dev.clinker.cxl.builtin.Builtins;
import dev.clinker.cxl.check.AggregateFunction;
import dev.clinker.cxl.check.WindowFunction;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists CXL's methods and functions as the compiler declares them, for the editor's completion. */
@Hidden
@RestController
class FunctionsController {

    /**
     * @param kind {@code method}, {@code aggregate} or {@code window}
     * @param receiver the types that a method is called on
     */
    record Entry(String kind, String signature, @Nullable String receiver, String doc) {}

    @GetMapping("/workbench/functions.json")
    List<Entry> listFunctions() {
        List<Entry> entries = new ArrayList<>();
        for (Builtins.Summary method : Builtins.summaries()) {
            entries.add(new Entry("method", method.signature(), method.receiver(), method.doc()));
        }
        for (AggregateFunction function : AggregateFunction.values()) {
            entries.add(new Entry("aggregate", function.signature().text(), null, function.doc()));
        }
        for (WindowFunction function : WindowFunction.values()) {
            entries.add(new Entry("window", function.signature().text(), null, function.doc()));
        }
        return entries;
    }
}
