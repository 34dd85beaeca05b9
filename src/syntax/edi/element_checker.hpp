#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "syntax/edi/charset.hpp"
#include "syntax/edi/findings.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// Checks what is inside a segment. A value gets at most one error.
class ElementChecker {
 public:
  /// `charset` is the lexer's, and is only named in messages.
  ElementChecker(Findings& findings, const Charset& charset) : findings_{findings}, charset_{charset} {}

  void check(const Segment& segment, const standards::Segment& definition);
  /// For a segment without a definition: only that its values are text.
  void check_characters(const Segment& segment);

 private:
  using Element = standards::Element;

  /// Which of a segment's or composite's elements are present.
  struct Shape {
    const standards::Parts* parts = nullptr;
    standards::PositionSet present = 0;
  };

  static bool is_kept(const standards::SyntaxRule& rule, standards::PositionSet present);

  bool check_components(const Element& composite, std::uint16_t position, Cursor& cursor);
  bool check_rest(const Element& element, std::uint16_t position, Cursor& cursor);
  Cursor pass_surplus_components(const Element& element, std::uint16_t position, Cursor cursor);
  void check_value(const Element& element, Position position, std::string_view value);
  void check_format(const Element& element, Position position, std::string_view value);
  std::size_t check_text(const Element* element, Position position, std::string_view value);
  /// `composite_position` is zero for a segment's own elements.
  void check_presence(const standards::Parts& parts, standards::PositionSet present,
                      std::uint16_t composite_position);

  void check_texts();

  void report_quirks();
  void report_surplus(std::size_t defined, Cursor cursor);
  void report_usage(const standards::Parts& parts, standards::PositionSet wrong,
                    std::uint16_t composite_position);
  void report_rule(const standards::Parts& parts, const standards::SyntaxRule& rule,
                   standards::PositionSet present, std::uint16_t composite_position);
  /// True if it is waived.
  bool report_value(Rule rule, const Element& element, Position position, std::string_view value,
                    std::size_t length = 0);

  Findings& findings_;
  const Charset& charset_;
  const Segment* segment_ = nullptr;
  bool plain_ = false;                  // It has no quirks.
  bool passed_over_ = false;            // Some of its fields have no definition.
  std::array<Shape, 64> sound_shapes_;  // A payload has few, so their syntax rules are seldom worked through.
};

}  // namespace waybill::edi
