#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.hpp"

namespace waybill::mapper {

/// A set of kinds of value.
class Kinds {
 public:
  constexpr Kinds() = default;
  constexpr Kinds(std::initializer_list<document::Kind> kinds) {
    for (const document::Kind kind : kinds) bits_ |= bit(kind);
  }

  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] bool has(document::Kind kind) const { return (bits_ & bit(kind)) != 0; }
  void add(Kinds others) { bits_ |= others.bits_; }
  /// "a string or a number"
  [[nodiscard]] std::string describe() const;

 private:
  static constexpr unsigned bit(document::Kind kind) { return 1U << static_cast<unsigned>(kind); }

  unsigned bits_ = 0;
};

struct Parameter {
  Kinds kinds;                // What an argument may be.
  Kinds item_kinds;           // For `a<...>`: what its items may be. Empty if anything.
  bool is_array = false;      // `a`: any other value stands for an array of itself.
  bool optional = false;      // `?`
  bool repeats = false;       // `+`
  bool from_context = false;  // `-`: if left out, it is the context value.
};

/// The parameters of a function, from the text between its angle brackets, such as `s-nn?:s`.
using Signature = std::vector<Parameter>;
[[nodiscard]] Signature parse_signature(std::string_view text);

}  // namespace waybill::mapper
