// A structure as it is written, on which a guide can be laid before it becomes places. For this folder's own
// use.
#pragma once

#include "standards/source.hpp"

namespace waybill::standards {

inline constexpr std::size_t places_max = 10'000;

/// A place or an element with its marks, such as `REF=EI,SY!*2/tax-id` or `-06..08`.
struct Word {
  Line line;
  std::string_view text;
  std::string_view name;
  bool forbidden = false;
  bool required = false;
  std::optional<std::uint32_t> repeat_max;
  std::string_view codes;
  std::string_view length;
  std::string_view label;

  /// An error that quotes the word before `problem`.
  [[nodiscard]] Error error(std::string_view problem) const;
};

struct Slot;

/// One of the namesakes at a position.
struct Variant {
  Word word;
  std::string_view tag;
  bool required = false;
  bool used = true;
  Limit limit;
  std::string_view label;
  std::string_view new_key;  // After "as".
  std::vector<std::string_view> under;
  std::vector<Word> usage;
  std::vector<Slot> members;

  [[nodiscard]] bool is_qualified() const { return !word.codes.empty(); }
};

/// A position in a loop.
struct Slot {
  bool loop = false;
  bool array = false;
  std::string key;
  std::vector<Variant> variants;
  // Of its variants together, unless it is plain.
  bool required = false;
  Limit limit{unbounded, unbounded};

  [[nodiscard]] bool is_plain() const { return !variants.front().is_qualified(); }
};

/// The body of a `structure` or `usage`, if there is one. No slot has its key yet.
Result<std::vector<Slot>> parse_slots(const std::optional<Declaration>& declaration,
                                      const Declarations::ByName& parts);

/// The tree's name for a place: "REF", "N1_loop_2". The first `ordinal` is 1.
[[nodiscard]] std::string key_of(std::string_view tag, bool loop, std::size_t ordinal);

/// The structure of the declared type, with keys, with its usage, and with the guide laid over it.
Result<std::vector<Slot>> resolve_slots(const Declarations& declarations);

}  // namespace waybill::standards
