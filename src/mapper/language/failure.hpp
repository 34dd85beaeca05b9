// How a mistake travels inside the mapper. It is thrown, so that the evaluator's inner loops test for
// nothing, and map.cpp turns it into an Error: none leaves the library.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace waybill::mapper {

/// A place in a map's text. Both count from 1, and the column counts characters.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

struct Failure : std::exception {
  Failure(std::string_view its_code, std::string its_message, Position its_position = {})
      : code{its_code}, message{std::move(its_message)}, position{its_position} {}

  [[nodiscard]] bool is_limit() const { return code == too_deep || code == too_slow || code == too_big; }

  static constexpr std::string_view too_deep = "D1011";
  static constexpr std::string_view too_slow = "D1012";
  static constexpr std::string_view too_big = "D2015";

  std::string_view code;  // JSONata's own, in static storage.
  std::string message;
  Position position;  // Zero until at_position() gives it one.
};

[[noreturn, gnu::cold, gnu::noinline]] inline void fail(std::string_view code, std::string_view message,
                                                        Position position = {}) {
  throw Failure{code, std::string{message}, position};
}

/// Runs `work`. A failure in it that has no place yet gets this one.
template <class Work>
[[gnu::always_inline]] inline auto at_position(const Position& position, Work work) {
  try {
    return work();
  } catch (Failure& failure) {
    if (failure.position.line == 0) failure.position = position;
    throw;
  }
}

}  // namespace waybill::mapper
