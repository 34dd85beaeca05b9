// Turns declarations into a Type. For this folder's own use.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "standards/slot.hpp"

namespace waybill::standards {

class Compiler {
 public:
  /// ErrorKind::not_found if no file declares the type. `guide` may be null.
  static Result<std::shared_ptr<const Type>> compile(const FileReader& read, std::string_view name,
                                                     const GuideFile* guide);

 private:
  /// Where a list of elements stands: in the segment "QTY", or in the composite "QTY01".
  struct Owner {
    std::string_view name;
    bool composite = false;
  };

  /// An element or component of one of the type's segments.
  struct Located {
    Tag tag = 0;
    Position position;
  };

  /// One side or term of a total.
  struct Operand {
    Tag tag = 0;
    Tally tally;
  };

  Compiler(Type& type, Declarations declarations) : type_{type}, declarations_{std::move(declarations)} {}

  // In compile_segments.cpp.
  Result<const Segment*> segment(const Line& line, std::string_view tag);
  Result<Parts> parts(const Declaration& declaration, Owner owner);
  Result<> add_elements(Parts& list, const Line& line, const Reference& reference, Owner owner);
  Result<Element> element(const Line& line, const Reference& reference, std::string_view name, Owner owner);
  Result<const CodeSet*> codes(const Declaration& declaration);
  void link_formats(Parts& list) const;

  // In compile_usage.cpp.
  Result<const Segment*> narrowed_segment(const Variant& variant);
  Result<> narrow_range(Parts& list, std::string_view range, const Word& word);
  Result<> narrow(Parts& list, std::size_t position, const Word& word);
  Result<const CodeSet*> code_set(const Line& line, std::string_view codes);

  // In compile_type.cpp.
  Result<> structure();
  Result<> add_slots(const std::vector<Slot>& slots, std::uint16_t parent);
  Result<> add_slot(const Slot& slot, document::Key key, std::uint16_t parent);
  Result<> add_place(const Slot& slot, const Variant& variant, std::uint16_t parent);
  Result<Qualifier> qualifier(const Variant& variant, const Segment& segment);
  Result<> link_levels(const Slot& slot, const std::vector<std::uint16_t>& levels);
  [[nodiscard]] bool is_within(std::uint16_t place, bool (*test)(const Place&)) const;

  // In compile_heading.cpp.
  Result<> identify();
  Result<> headings();
  Result<> add_key(const Line& line);
  Result<> add_total(const Line& line);
  Result<Operand> operand(const Line& line, std::string_view word, Tally::Role role);
  void add_tallies(const Total& total, const Operand& stated, const std::vector<Operand>& terms);
  Result<Located> locate(const Line& line, std::string_view name) const;

  std::string_view keep(std::string text) { return type_.texts_.emplace_back(std::move(text)); }

  Type& type_;
  Declarations declarations_;
  std::unordered_map<const Declaration*, const CodeSet*> code_sets_;
  std::unordered_map<std::string_view, const CodeSet*> written_code_sets_;
  std::map<std::vector<std::string_view>, const Segment*> narrowed_;  // By tag and words.
};

}  // namespace waybill::standards
