package dev.clinker.cxl.eval;

import dev.clinker.cxl.builtin.Call;
import dev.clinker.cxl.builtin.Closure;
import dev.clinker.cxl.check.Term;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;

/** Closures that call a builtin or a module's function. The usual numbers of arguments need no array. */
final class Calls {
    private Calls() {}

    static Evaluator method(Term.Method method, TermCompiler terms) {
        Evaluator receiver = terms.generate(method.receiver());
        Evaluator[] arguments = terms.generate(method.arguments());
        return switch (arguments.length) {
            case 0 -> nullary(method.call(), receiver, method.span());
            case 1 -> unary(method.call(), receiver, arguments[0], method.span());
            case 2 -> binary(method.call(), receiver, arguments[0], arguments[1], method.span());
            default -> variadic(method.call(), receiver, arguments, method.span());
        };
    }

    static Evaluator withClosure(Term.MethodWithClosure method, TermCompiler terms) {
        Evaluator receiver = terms.generate(method.receiver());
        Evaluator body = terms.generate(method.body());
        Call call = method.call();
        Term.Loop loop = method.loop();
        Span span = method.span();
        return frame -> {
            Value target = frame.evaluate(receiver);
            Closure closure = element -> {
                frame.work.charge(loop.weight());
                frame.slots[loop.slot()] = element;
                return frame.evaluate(body);
            };
            try {
                return call.invoke(frame.work, target, closure);
            } catch (RecordFailure failure) {
                throw failure.at(span);
            }
        };
    }

    static Evaluator invocation(Term.Invocation invocation, Evaluator body, TermCompiler terms) {
        Evaluator[] arguments = terms.generate(invocation.arguments());
        if (arguments.length == 0 && body instanceof Evaluator.Constant) {
            return body;
        }
        int slots = invocation.function().slots();
        int weight = invocation.function().weight();
        return frame -> {
            frame.work.charge(weight + (long) slots);
            Value[] own = new Value[slots];
            for (int i = 0; i < arguments.length; i++) {
                own[i] = frame.evaluate(arguments[i]);
            }
            Value[] callers = frame.slots;
            frame.slots = own;
            Value result = frame.evaluate(body);
            frame.slots = callers;
            return result;
        };
    }

    private static Evaluator nullary(Call call, Evaluator receiver, Span span) {
        return frame -> {
            Value target = frame.evaluate(receiver);
            try {
                return call.invoke(frame.work, target);
            } catch (RecordFailure failure) {
                throw failure.at(span).withValue(target);
            }
        };
    }

    private static Evaluator unary(Call call, Evaluator receiver, Evaluator argument, Span span) {
        return frame -> {
            Value target = frame.evaluate(receiver);
            Value given = frame.evaluate(argument);
            try {
                return call.invoke(frame.work, target, given);
            } catch (RecordFailure failure) {
                throw failure.at(span).withValue(target);
            }
        };
    }

    private static Evaluator binary(Call call, Evaluator receiver, Evaluator first, Evaluator second, Span span) {
        return frame -> {
            Value target = frame.evaluate(receiver);
            Value firstGiven = frame.evaluate(first);
            Value secondGiven = frame.evaluate(second);
            try {
                return call.invoke(frame.work, target, firstGiven, secondGiven);
            } catch (RecordFailure failure) {
                throw failure.at(span).withValue(target);
            }
        };
    }

    private static Evaluator variadic(Call call, Evaluator receiver, Evaluator[] arguments, Span span) {
        return frame -> {
            Value target = frame.evaluate(receiver);
            Value[] given = frame.evaluateAll(arguments);
            try {
                return call.invoke(frame.work, target, given);
            } catch (RecordFailure failure) {
                throw failure.at(span).withValue(target);
            }
        };
    }
}
