// Maps: JSONata 2.2 with exact decimals. docs/maps.md is the manual.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/clock.hpp"
#include "base/result.hpp"
#include "document/value.hpp"

namespace waybill::mapper {

class Machine;
struct Program;

/// A compiled map. It never changes, so any number of threads may run it at once.
/// Every error here reads `file:line:column: what is wrong [JSONata's code]`.
class Map {
 public:
  /// `text` is UTF-8, with or without a byte order mark. `file_name` is used only in messages.
  static Result<std::shared_ptr<const Map>> compile(std::string_view text, std::string_view file_name);

  /// Fails, with a line for each, if the map calls a function or follows a path from a variable that is
  /// bound nowhere. JSONata itself finds the first only when a document reaches it, and the second never.
  Result<> check_names() const;

  Map(std::unique_ptr<const Program> program, std::string_view file_name);
  ~Map();

 private:
  friend class Evaluator;

  std::unique_ptr<const Program> program_;
  std::string file_name_;
};

/// What a map sees as `$envelope` and `$partner`. Either may be absent.
struct Bindings {
  document::Value envelope, partner;
};

/// What one run may use. Each bound is raised in proportion to the size of the input.
struct Limits {
  std::int64_t steps_max = 50'000'000;
  std::int64_t memory_max_bytes = 256 << 20;
  std::int64_t output_max_bytes = 64 << 20;
};

/// Runs maps, one at a time: keep one for each thread, and reuse it. It needs 4 MB of free stack.
class Evaluator {
 public:
  explicit Evaluator(Limits limits = {}, const Clock& clock = system_clock());
  Evaluator(Evaluator&& other) noexcept;
  Evaluator& operator=(Evaluator&& other) noexcept;
  ~Evaluator();

  /// The result is absent if the map gives nothing. It holds no function, and json::parse can read it back.
  /// It views `map`, `input`, `bindings` and this evaluator, and lasts until the next run.
  /// An error is ErrorKind::too_large if the run met a limit, and otherwise ErrorKind::invalid.
  Result<document::Value> run(const Map& map, document::Value input, const Bindings& bindings);

 private:
  std::unique_ptr<Machine> machine_;
};

}  // namespace waybill::mapper
