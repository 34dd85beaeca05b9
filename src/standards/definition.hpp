// A definition, compiled to the tables that checking and tree building read. All of it is immutable.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.hpp"

namespace waybill::standards {

/// A segment's tag of up to three bytes, the first lowest.
using Tag = std::uint32_t;

[[nodiscard]] constexpr Tag to_tag(std::string_view name) {
  Tag tag = 0;
  for (std::size_t at = 0; at < name.size() && at < 3; ++at) {
    tag |= Tag{static_cast<unsigned char>(name[at])} << (8 * at);
  }
  return tag;
}

/// Bit 1 is the first element or component. Bit 0 stands for the tag, which is always there.
using PositionSet = std::uint64_t;
inline constexpr std::size_t positions_max = 63;
inline constexpr std::uint32_t unbounded = UINT32_MAX;

/// The values that a coded element allows.
class CodeSet {
 public:
  explicit CodeSet(const std::vector<std::string_view>& codes);

  /// `code` is not empty, and eight bytes can be read from its start.
  [[nodiscard]] bool contains(std::string_view code) const {
    static_assert(std::endian::native == std::endian::little);
    if (code.size() > sizeof(std::uint64_t)) return contains_long(code);
    std::uint64_t word = 0;
    std::memcpy(&word, code.data(), sizeof word);
    word &= UINT64_MAX >> (64 - 8 * code.size());
    return slots_[slot_of(word)] != 0;
  }
  /// As they were written.
  [[nodiscard]] const std::vector<std::string_view>& listed() const { return listed_; }

 private:
  /// Where `word` is, or would go.
  [[nodiscard]] std::size_t slot_of(std::uint64_t word) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (word * 0x9E3779B97F4A7C15U >> 40) & mask;
    while (slots_[slot] != word && slots_[slot] != 0) slot = (slot + 1) & mask;
    return slot;
  }
  [[nodiscard]] bool contains_long(std::string_view code) const;

  std::vector<std::uint64_t> slots_;
  std::vector<std::string_view> long_codes_;
  std::vector<std::string_view> listed_;
};

enum class ValueType : std::uint8_t {
  text,
  letters,
  integer,  // X12's Nn: digits with `decimals` of them after an implied point.
  real,     // X12's R, which may have an exponent.
  numeric,  // EDIFACT's n, whose decimal mark is a point or a comma.
  date,
  time,
  binary,
  composite,
};

/// One of X12's syntax notes.
struct SyntaxRule {
  enum class Kind : std::uint8_t { all, any, at_most_one };
  Kind kind;
  PositionSet when;  // The rule applies if any of these is present.
  PositionSet members;
  std::string_view name;  // "P0304"
};

struct Element;

/// The elements of a segment, or the components of a composite.
struct Parts {
  std::vector<Element> elements;
  PositionSet required = 0;
  PositionSet unused = 0;  // By a guide.
  std::vector<SyntaxRule> rules;
};

/// A simple element, a composite or a component, in one place of one segment.
struct Element {
  ValueType type = ValueType::text;
  std::uint8_t decimals = 0;
  std::uint8_t format_position = 0;  // Of the sibling that holds this one's date format, if any.
  bool array = false;                // The standard lets it repeat.
  std::uint32_t length_min = 0;
  std::uint32_t length_max = 0;
  std::uint32_t repeat_max = 1;
  const CodeSet* codes = nullptr;
  document::Key key;  // "PO104", "QTY01_2"
  Parts components;
  std::string_view number;     // "212", "C186"
  std::string_view type_name;  // As written: "ID", "N2", "an". Empty for a composite.
  std::string label;
};

struct Segment : Parts {
  document::Key key;  // "PO1"
  std::string_view label;
};

struct Position {
  std::uint16_t element = 0;
  std::uint16_t component = 0;  // Zero for a simple element, or for a composite as a whole.
  bool operator==(const Position&) const = default;
};

/// `position` is one that `segment` has.
[[nodiscard]] const Element& element_at(const Segment& segment, Position position);

/// Picks out the segments that have one of some codes in one element.
struct Qualifier {
  Position position;
  const CodeSet* codes = nullptr;  // Null picks every segment.
};

/// How often something may occur.
struct Limit {
  std::uint32_t allowed = 1;
  /// The standard's limit, where a partner's guide allows less. It decides which place a segment takes, so
  /// that a guide never moves one to another loop.
  std::uint32_t room = 1;
};

/// The places at one position that qualifiers tell apart. One without a qualifier is last.
struct Namesakes {
  std::vector<std::uint16_t> places;
  Limit limit;  // Of them all together.
  bool required = false;
};

/// A control total, as it holds within one loop.
struct Total {
  enum class Kind : std::uint8_t { count, hash, balance };
  Kind kind = Kind::count;
  bool warns = false;
  std::string_view formula;  // "SVC02 - CAS03"
};

/// What the segment in one place does for one total.
struct Tally {
  enum class Role : std::uint8_t { begins, states, counts, adds, subtracts };
  Role role = Role::begins;
  std::uint16_t total = 0;  // In Type::totals().
  Position position;
  Qualifier qualifier;
  const Element* element = nullptr;
};

/// A segment or a loop in a type's structure. A loop stands for its first segment too.
/// Places are listed in reading order, a loop before its members. The first is the transaction itself.
struct Place {
  const Segment* segment = nullptr;  // With its elements as they are in this place.
  Limit limit;
  std::uint16_t parent = 0;
  std::uint16_t end = 0;    // One past its last member at any depth.
  std::uint16_t first = 0;  // The first place at its position: itself, unless it has namesakes.
  std::uint16_t next = 0;   // The `end` of the last place at its position.
  std::uint8_t depth = 0;
  bool required = false;
  bool due = false;  // Something is required at its position.
  bool used = true;  // False if a guide forbids it.
  bool loop = false;
  bool array = false;         // In the tree.
  bool hierarchical = false;  // An HL loop.
  bool may_end = false;       // Nothing is due after its position.
  Tag tag = 0;
  document::Key key;  // "REF", "N1_loop_2"
  Qualifier qualifier;
  const Namesakes* namesakes = nullptr;  // Null for a place that is alone and has no qualifier.
  std::vector<Tally> tallies;
  /// The HL levels that it may stand under, with zero for the top. Empty for any.
  std::vector<std::uint16_t> under;
  std::string_view label;    // "2010AA billing provider"
  std::string_view loop_id;  // "2010AA": its own, or that of the loop around it.

  /// Whether `required` means once under each HL of the level `under.front()`.
  [[nodiscard]] bool is_sublevel() const { return !under.empty() && under.front() != 0; }
};
inline constexpr std::size_t loop_depth_max = 15;
inline constexpr std::size_t levels_max = 64;

/// `REF01=EI,SY`, or empty for a place without a qualifier.
[[nodiscard]] std::string qualifier_text(const Place& place);

/// Where a business key is found.
struct KeySource {
  std::string_view kind;
  Tag tag = 0;
  Position value;
  Position qualifier;  // Element zero if there is no condition.
  std::string_view qualifier_code;
};

/// A transaction set or message.
class Type {
 public:
  /// One of the segments that the type uses.
  struct Use {
    Tag tag = 0;
    std::uint16_t column = 0;  // Zero for a tag that the type does not use.
    bool holds_key = false;
  };

  Type() = default;
  Type(const Type&) = delete;
  Type& operator=(const Type&) = delete;

  /// "850"
  [[nodiscard]] std::string_view id() const { return id_; }
  [[nodiscard]] std::string_view subject() const { return subject_; }
  /// The title of the partner's guide that is laid over it, if any.
  [[nodiscard]] std::string_view guide_title() const { return guide_title_; }
  /// The GS01 that carries it, or empty.
  [[nodiscard]] std::string_view group() const { return group_; }
  /// The first is the document's own number.
  [[nodiscard]] const std::vector<KeySource>& keys() const { return keys_; }
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] const std::vector<Total>& totals() const { return totals_; }
  /// Whether no place has a qualifier or an id, or is forbidden or limited by a guide.
  [[nodiscard]] bool is_plain() const { return plain_; }

  [[nodiscard]] const Use& use(Tag tag) const { return uses_[slot_of(tag)]; }
  /// As the standard has it. Null unless the type uses it.
  [[nodiscard]] const Segment* segment(Tag tag) const;
  /// Whether the type's release defines this segment.
  [[nodiscard]] bool release_has(Tag tag) const;

  // These two give a position as its first place.

  /// The nearest position after `from` for this segment. Zero if there is none, or if a due one is between.
  [[nodiscard]] std::uint16_t next_place(std::uint16_t from, const Use& use) const {
    return moves_[from * column_count_ + use.column];
  }
  /// All that could follow `from`, nearest first, whatever their limits. Those not past `from` are repeats.
  [[nodiscard]] std::vector<std::uint16_t> places_after(std::uint16_t from) const;

 private:
  friend class Compiler;
  static constexpr std::size_t segments_max = 400;

  [[nodiscard]] std::size_t slot_of(Tag tag) const {
    std::size_t slot = tag * 0x9E3779B1U >> 22;
    while (uses_[slot].tag != tag && uses_[slot].column != 0) slot = (slot + 1) % uses_.size();
    return slot;
  }
  void tabulate_moves();

  std::string_view id_;
  std::string_view subject_;
  std::string_view guide_title_;
  std::string_view group_;
  std::vector<KeySource> keys_;
  std::vector<Place> places_;
  std::vector<Total> totals_;
  bool plain_ = true;
  std::array<Use, 1024> uses_{};
  std::vector<std::uint16_t> moves_;  // A row per place, a column per segment.
  std::size_t column_count_ = 0;
  std::vector<Tag> release_tags_;
  std::deque<Segment> segments_;
  std::deque<Segment> narrowed_segments_;
  std::deque<Namesakes> namesakes_;
  std::deque<CodeSet> code_sets_;
  std::deque<std::string> texts_;  // The files and names that every view above points into.
};

}  // namespace waybill::standards
