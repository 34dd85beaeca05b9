#include "mapper/map.hpp"

#include <fmt/core.h>

#include "mapper/library/library.hpp"
#include "mapper/names.hpp"

namespace waybill::mapper {
namespace {

Error error_of(const Failure& failure, std::string_view file_name) {
  return {failure.is_limit() ? ErrorKind::too_large : ErrorKind::invalid,
          fmt::format("{}:{}:{}: {} [{}]", file_name, failure.position.line, failure.position.column,
                      failure.message, failure.code)};
}

}  // namespace

Map::Map(std::unique_ptr<const Program> program, std::string_view file_name)
    : program_{std::move(program)}, file_name_{file_name} {}

Map::~Map() = default;

Result<std::shared_ptr<const Map>> Map::compile(std::string_view text, std::string_view file_name) {
  try {
    return std::make_shared<const Map>(compile_program(syntax::parse(text), libraries()), file_name);
  } catch (const Failure& failure) {
    return error_of(failure, file_name);
  }
}

Result<> Map::check_names() const {
  std::string lines;
  for (const Failure& failure : misspelt_names(*program_)) {
    lines.append(lines.empty() ? "" : "\n").append(error_of(failure, file_name_).message);
  }
  if (lines.empty()) return {};
  return Error{ErrorKind::invalid, std::move(lines)};
}

Evaluator::Evaluator(Limits limits, const Clock& clock)
    : machine_{std::make_unique<Machine>(limits, clock)} {}
Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

Result<Value> Evaluator::run(const Map& map, Value input, const Bindings& bindings) {
  Machine& machine = *machine_;
  const Program& program = *map.program_;
  machine.start(input, bindings);
  try {
    return at_position(program.tree->position, [&] {
      const Value result = program.root.evaluate(starting_context(input, machine), nullptr, machine);
      if (machine.check_printable(result)) {
        fail("D3001", "the result holds a function, which JSON cannot carry; is a call missing its ()?");
      }
      return result;
    });
  } catch (const Failure& failure) {
    return error_of(failure, map.file_name_);
  }
}

}  // namespace waybill::mapper
