// Turns declarations into a Type. For this folder's own use.
#pragma once

#include <memory>
#include <span>

#include "standards/source.hpp"

namespace waybill::standards {

class Compiler {
 public:
  /// ErrorKind::not_found if no file declares the type.
  static Result<std::unique_ptr<const Type>> compile(const FileReader& read, std::string_view name);

 private:
  /// Where a list of elements stands: in the segment "QTY", or in the composite "QTY01".
  struct Owner {
    std::string_view name;
    bool composite = false;
  };

  Compiler(Type& type, Declarations declarations) : type_{type}, declarations_{std::move(declarations)} {}

  // In compile_segments.cpp.
  Result<const Segment*> segment(const Line& line, std::string_view tag);
  Result<Parts> parts(const Declaration& declaration, Owner owner);
  Result<> add_elements(Parts& list, const Line& line, const Reference& reference, Owner owner);
  Result<Element> element(const Line& line, const Reference& reference, std::string_view name, Owner owner);
  Result<const CodeSet*> codes(const Declaration& declaration);
  void link_formats(Parts& list) const;

  // In compile_type.cpp.
  Result<> structure(const Declaration& declaration);
  Result<> add_line(const Line& line, std::uint16_t parent);
  Result<> add_place(const Line& line, std::string_view word, std::uint16_t parent, bool loop);
  document::Key place_key(std::string_view tag, std::uint16_t parent, bool loop);
  Result<> heading(const Declaration& declaration);
  Result<> add_key(const Line& line);
  Result<Position> locate(const Line& line, std::string_view name, Tag& tag) const;

  std::string_view keep(std::string text) { return type_.texts_.emplace_back(std::move(text)); }

  Type& type_;
  Declarations declarations_;
  std::unordered_map<const Declaration*, const CodeSet*> code_sets_;
};

}  // namespace waybill::standards
