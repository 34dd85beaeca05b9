#pragma once

#include "syntax/edi/dialect.hpp"

namespace waybill::edifact {

class Edifact final : public edi::Dialect {
 public:
  [[nodiscard]] const edi::Layout& layout() const override;
  [[nodiscard]] bool starts_interchange(std::string_view head) const override;
  std::optional<edi::InterchangeHeader> read_header(edi::Lexer& lexer,
                                                    const std::optional<edi::Charset>& charset,
                                                    edi::Findings& findings) const override;
  void check_group_header(const edi::InterchangeHeader& interchange, const edi::Segment& header,
                          edi::Findings& findings) const override;
  [[nodiscard]] std::pair<std::vector<std::string>, std::string_view> identify(
      const edi::InterchangeReport& interchange, const edi::Identifier& identifier) const override;
  [[nodiscard]] bool is_acknowledgement(std::string_view type_id) const override {
    return type_id == "CONTRL";
  }

  /// Always, whether or not the UNB asks for one.
  [[nodiscard]] bool needs_reply(const edi::InterchangeReport& /*interchange*/) const override {
    return true;
  }
  /// A CONTRL in the interchange's syntax version.
  [[nodiscard]] edi::Reply reply(const edi::Report& report, const edi::InterchangeReport& interchange,
                                 std::uint32_t control_number, Time now) const override;
};

/// The release that defines CONTRL for an interchange: "4", or "3" for all syntax versions before it.
[[nodiscard]] inline std::string_view service_release(const edi::InterchangeHeader& header) {
  return header.segment.value(1, 2) == "4" ? "4" : "3";
}

}  // namespace waybill::edifact
