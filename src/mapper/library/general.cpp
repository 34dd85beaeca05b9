// Truth, types, errors and `$eval`.
#include <fmt/core.h>

#include "base/text.hpp"
#include "mapper/engine/program.hpp"
#include "mapper/language/utf8.hpp"
#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

constexpr std::size_t message_max_characters = 1000;

Value boolean(const Call& call) { return Value::boolean(is_truthy(call[0], call.machine)); }

Value negation(const Call& call) { return Value::boolean(!is_truthy(call[0], call.machine)); }

Value exists(const Call& call) { return Value::boolean(call[0].exists()); }

Value type(const Call& call) {
  constexpr std::array<std::string_view, 8> names{"",       "null",  "boolean", "number",
                                                  "string", "array", "object",  "function"};
  return Value::string(names[static_cast<std::size_t>(call[0].kind())]);
}

/// A map's message often holds a partner's text, which must not steer a terminal or forge a line of a log.
[[noreturn]] void fail_in_own_words(std::string_view code, std::string_view message) {
  fail(code, printable(utf8::first(message, message_max_characters)));
}

Value error(const Call& call) { fail_in_own_words("D3137", text_or(call[0], "the map called $error()")); }

Value assertion(const Call& call) {
  if (!is_truthy(call[0], call.machine))
    fail_in_own_words("D3141", text_or(call[1], "an $assert() does not hold"));
  return {};
}

/// A copy that a function made by `$eval` can keep, since the caller's frames may be on the stack.
Frame* lasting_copy(const Frame* frame, Machine& machine) {
  Frame* top = nullptr;
  for (Frame** link = &top; frame != nullptr; frame = frame->parent, link = &(*link)->parent) {
    const auto values = machine.copy(std::span<const Value>{frame->values, frame->scope->names.size()});
    *link = machine.make<Frame>(frame->scope, nullptr, values.data());
  }
  return top;
}

/// Runs `work`, and gives any mistake in it this code. A limit stays what it is.
template <class Work>
auto as_eval_failure(std::string_view code, Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    if (failure.is_limit() || failure.code == code) fail(failure.code, failure.message);
    fail(code, fmt::format("in the text given to $eval: {} ({})", failure.message, failure.code));
  }
}

const Program& compiled(std::string_view text, const Frame* frame, Machine& machine) {
  constexpr std::size_t program_bytes = 4096;
  constexpr std::size_t program_bytes_per_text_byte = 512;
  machine.spend_on(text);
  auto& program = machine.programs()[{text, frame == nullptr ? nullptr : frame->scope}];
  if (!program) {
    machine.charge(program_bytes + program_bytes_per_text_byte * text.size());
    // With no line of its own, a failure takes the position of the call.
    program = as_eval_failure(
        "D3120", [&] { return compile_program(syntax::parse(text, {0, 0}), libraries(), frame); });
  }
  return *program;
}

Value eval(const Call& call) {
  Machine& machine = call.machine;
  machine.descend();
  const Program& program = compiled(call[0].as_string(), call.frame, machine);
  const Value context = call[1].exists() ? starting_context(call[1], machine) : call.context;
  return as_eval_failure(
      "D3121", [&] { return program.root.evaluate(context, lasting_copy(call.frame, machine), machine); });
}

using enum BuiltinDefinition::Trait;

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"boolean", "x-", boolean},
    {"not", "x-", negation},
    {"exists", "x", exists, sees_absent},
    {"type", "x", type},
    {"error", "s?", error, sees_absent},
    {"assert", "bs?", assertion, sees_absent},
    {"eval", "sx?", eval, impure},
});

}  // namespace

Library general_functions() { return functions; }

std::span<const Library> libraries() {
  static const std::array all{string_functions(), number_functions(),  array_functions(),
                              object_functions(), general_functions(), pattern_functions(),
                              date_functions(),   encoding_functions()};
  return all;
}

}  // namespace waybill::mapper
