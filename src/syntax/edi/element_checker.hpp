#pragma once

#include <cstddef>
#include <string_view>

#include "syntax/edi/charset.hpp"
#include "syntax/edi/findings.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// Checks what is inside a segment. A value gets at most one finding.
class ElementChecker {
 public:
  /// `charset` is the lexer's, and is only named in messages.
  ElementChecker(Findings& findings, const Charset& charset) : findings_{findings}, charset_{charset} {}

  void check(const Segment& segment, const standards::Segment& definition);
  /// For a segment without a definition: only that its values are text.
  void check_characters(const Segment& segment);

 private:
  using Element = standards::Element;

  bool check_element(const Element& element, std::uint16_t position, std::size_t& field);
  bool check_components(const Element& composite, std::uint16_t position, std::size_t& field);
  void check_value(const Element& element, Position position, std::string_view value);
  void check_format(const Element& element, Position position, std::string_view value);
  std::size_t check_text(const Element* element, Position position, std::string_view value);
  /// `composite_position` is zero for a segment's own elements.
  void check_presence(const standards::Parts& parts, standards::PositionSet present,
                      std::uint16_t composite_position);

  void report_quirks();
  void report_surplus(std::size_t defined, std::size_t field);
  void report_missing(const standards::Parts& parts, standards::PositionSet missing,
                      std::uint16_t composite_position);
  void report_rule(const standards::Parts& parts, const standards::SyntaxRule& rule,
                   standards::PositionSet present, std::uint16_t composite_position);
  void report_value(Rule rule, const Element& element, Position position, std::string_view value,
                    std::size_t length = 0);

  Findings& findings_;
  const Charset& charset_;
  const Segment* segment_ = nullptr;
};

}  // namespace waybill::edi
