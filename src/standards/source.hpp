// The text of definitions, split into declarations. For this folder's own use.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/result.hpp"
#include "standards/catalog.hpp"

namespace waybill::standards {

/// A line that is not blank, without its comment.
struct Line {
  std::string_view file;
  std::size_t number = 0;
  std::size_t indent = 0;
  std::string_view text;

  [[nodiscard]] std::vector<std::string_view> words() const;
  /// The text from `word`, which is one of its own, to the end.
  [[nodiscard]] std::string_view from(std::string_view word) const;
  [[nodiscard]] Error error(std::string_view message) const;
};

/// A line at the margin, with those indented under it.
struct Declaration {
  Line head;
  std::vector<Line> body;
};

/// What a definition, or a partner's guide, says of the type itself.
struct Outline {
  std::optional<Declaration> heading;
  std::optional<Declaration> structure;
  std::optional<Declaration> usage;
};

/// What some files declare. A later file replaces what an earlier one declared under the same name.
struct Declarations {
  using ByName = std::unordered_map<std::string_view, Declaration>;
  ByName elements;
  ByName composites;
  ByName segments;
  ByName lists;
  ByName parts;
  Outline definition;
  Outline guide;
};

struct GuideFile {
  std::string_view name;
  std::string_view text;
};

/// Reads the type `name`, its release's elements and segments, their bases, and then `guide` unless that is
/// null. Views point into `texts`.
Result<Declarations> read_declarations(const FileReader& read, std::string_view name, const GuideFile* guide,
                                       std::deque<std::string>& texts);

/// A word such as `98x3!*5/label`.
struct Reference {
  std::string_view name;
  std::uint32_t copies = 1;
  bool required = false;
  std::uint32_t repeat_max = 1;
  std::string_view label;
};

Result<Reference> parse_reference(const Line& line, std::string_view word);

/// Takes a positive number from the front of `text`.
[[nodiscard]] std::optional<std::uint32_t> take_number(std::string_view& text);
/// Sets the element's lengths from `9`, `2..80` or `..30`. False if `word` is none of these.
bool set_length(Element& element, std::string_view word);
/// The parts of `A,B,C`.
[[nodiscard]] std::vector<std::string_view> split_at_commas(std::string_view text);
/// Takes `prefix` from the front of `text`, if it is there.
bool take(std::string_view& text, std::string_view prefix);

}  // namespace waybill::standards
