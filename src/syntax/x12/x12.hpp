#pragma once

#include "syntax/edi/dialect.hpp"

namespace waybill::x12 {

class X12 final : public edi::Dialect {
 public:
  [[nodiscard]] const edi::Layout& layout() const override;
  [[nodiscard]] bool starts_interchange(std::string_view head) const override;
  std::optional<edi::InterchangeHeader> read_header(edi::Lexer& lexer,
                                                    const std::optional<edi::Charset>& charset,
                                                    edi::Findings& findings) const override;
  void check_group_header(const edi::InterchangeHeader& interchange, const edi::Segment& header,
                          edi::Findings& findings) const override;
  void check_transaction_header(const edi::Segment& header, edi::Findings& findings) const override;
  [[nodiscard]] std::pair<std::vector<std::string>, std::string_view> identify(
      const edi::InterchangeReport& interchange, const edi::Identifier& identifier) const override;
  [[nodiscard]] bool is_acknowledgement(std::string_view type_id) const override {
    return type_id == "997" || type_id == "999";
  }

  [[nodiscard]] bool needs_reply(const edi::InterchangeReport& interchange) const override;
  /// A TA1 if one is asked for or the interchange is rejected; unless it is, a 997 or 999 for each group.
  [[nodiscard]] edi::Reply reply(const edi::Report& report, const edi::InterchangeReport& interchange,
                                 std::uint32_t control_number, Time now) const override;
};

/// From this ISA12 on, ISA11 is the repetition separator.
inline constexpr std::string_view first_version_with_repeats = "00402";
/// From this release on, GS04 can have a century.
inline constexpr std::string_view first_release_with_century = "003072";
/// How much of GS08 is the release. What follows names an industry's guide.
inline constexpr std::size_t release_size = 6;

}  // namespace waybill::x12
