// A definition as an importer understood it, before it is written as text.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "standards/import/import.hpp"
#include "standards/import/source_files.hpp"

namespace waybill::standards::import {

struct DraftElement {
  std::string type;  // "AN", "n"
  std::uint32_t length_min = 1;
  std::uint32_t length_max = 1;
  std::string label;
  std::vector<std::string> codes;
};

/// An element or a composite, where a segment or composite lists it.
struct DraftPart {
  std::string number;
  bool required = false;
  std::uint32_t repeat_max = 1;

  bool operator==(const DraftPart&) const = default;
};

/// A segment or a composite.
struct DraftLayout {
  SourceLine line;
  std::string label;
  std::vector<DraftPart> parts;
  std::vector<std::string> rules;
};

struct Dictionary {
  template <class T>
  using ByName = std::map<std::string, T, std::less<>>;
  ByName<DraftElement> elements;
  ByName<DraftLayout> composites;
  ByName<DraftLayout> segments;
  ByName<std::vector<std::string>> lists;
};

/// A segment or a loop. A loop stands for its first segment, and `members` are the others.
struct DraftPlace {
  SourceLine line;
  std::string tag;
  bool required = false;
  std::uint32_t repeat_max = 1;
  bool loop = false;
  std::vector<DraftPlace> members;

  // What an implementation guide adds, in the words of a definition.
  std::string qualifier;  // "=EI,SY", "02=2J"
  std::string label;
  std::string under;               // "top", "20"
  std::vector<std::string> usage;  // "03!", "-06..08"
};

/// Its lines are views of the source files.
struct Draft {
  SourceLine line;
  std::string syntax;  // "x12" or "edifact"
  std::string release;
  std::string id;
  std::string subject;  // These two are empty if the source does not give them.
  std::string group;
  std::shared_ptr<const Dictionary> dictionary;
  std::vector<DraftPlace> structure;

  [[nodiscard]] std::string name() const { return syntax + "/" + release + "/" + id; }
};

/// What the user asked for, and how much of it the sources have turned out to hold.
class Choice {
 public:
  explicit Choice(const Options& options);

  [[nodiscard]] bool wants_any_codes() const { return !codes_.empty(); }
  /// To be asked for each element that a source has a list for.
  bool wants_codes(std::string_view number);
  /// To be asked for each type.
  bool leaves_out(std::string_view id) { return ask(without_, id); }
  /// An error if the user named an element or a type that nobody asked about.
  Result<> check_all_found() const;

 private:
  using Found = std::map<std::string, bool, std::less<>>;
  static bool ask(Found& names, std::string_view name);

  Found codes_;
  Found without_;
};

/// What the importers have found.
struct Findings {
  std::vector<Draft> drafts;
  std::vector<std::string> notes;  // Sentences about what was left out.
};

/// Lower-case ASCII words, so that no source's character set or punctuation reaches a definition.
[[nodiscard]] std::string to_label(std::string_view name);
/// The same with hyphens between the words.
[[nodiscard]] std::string to_hyphenated(std::string_view name);

[[nodiscard]] bool is_x12_type(std::string_view word);
/// Whether `word` is a syntax note, such as "P0304", on a segment or composite with so many positions.
[[nodiscard]] bool is_rule(std::string_view word, std::size_t position_count);
/// Whether `word` can be written as a code anywhere in a definition.
[[nodiscard]] bool is_code(std::string_view word);

/// The lines from `type` to the last key. `draft` has every segment and element that it uses.
[[nodiscard]] std::string heading_text(const Draft& draft);

/// A definition that declares all that it uses, and so depends on no other file and changes none.
Result<std::string> definition_text(const Draft& draft);

/// Makes each bounded loop (LS, LE) a loop of its own, if its first segment alone would not identify it.
void enclose_bounded_loops(std::vector<DraftPlace>& structure);

}  // namespace waybill::standards::import
