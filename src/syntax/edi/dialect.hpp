// All that differs between X12 and EDIFACT: how an interchange begins, its envelope, and how it is answered.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/clock.hpp"
#include "syntax/edi/lexer.hpp"
#include "syntax/edi/report.hpp"

namespace waybill::edi {

/// What an envelope segment does. The trailers all give a count, and then the control number.
enum class Role : std::uint8_t {
  none,
  interchange_header,
  interchange_trailer,
  group_header,
  group_trailer,
  transaction_header,
  transaction_trailer,
  interchange_acknowledgement,
  interchange_service,  // Addressed to the network that carries the interchange.
  package_header,
  package_trailer,
};

/// One of the three envelopes.
struct Level {
  std::string_view noun;  // "transaction set"
  std::string_view header;
  std::string_view trailer;
  std::uint16_t control_number_element = 0;
  bool numeric = false;  // Its control numbers are compared as numbers.
};

struct Layout {
  std::string_view syntax;  // "x12"
  Level interchange;
  Level group;
  Level transaction;
  bool groups_required = false;
  bool group_names_type = false;  // A group's kind is its transactions' type id, not a code of its own.
  Position sender;
  Position receiver;
  /// Of the interchange's header and the group's. No map gets to see these.
  standards::PositionSet interchange_secrets = 0;
  standards::PositionSet group_secrets = 0;
  std::array<Position, 5> identifier;
  std::array<std::pair<std::string_view, Role>, 10> roles;
};

/// An acknowledgement, as one whole interchange.
struct Reply {
  std::string type;
  std::string bytes;
};

class Dialect {
 public:
  virtual ~Dialect() = default;

  [[nodiscard]] virtual const Layout& layout() const = 0;

  [[nodiscard]] virtual bool starts_interchange(std::string_view head) const = 0;
  /// Reads the header that the lexer stands at, and sets the lexer's delimiters and character set.
  /// Empty, with a finding, if the delimiters cannot be told. `charset` is as in Payload.
  virtual std::optional<InterchangeHeader> read_header(Lexer& lexer, const std::optional<Charset>& charset,
                                                       Findings& findings) const = 0;
  /// These two warn of what the definition of a header lets pass.
  virtual void check_group_header(const InterchangeHeader& interchange, const Segment& header,
                                  Findings& findings) const = 0;
  virtual void check_transaction_header(const Segment& /*header*/, Findings& /*findings*/) const {}
  /// Gives the releases that the type may be found in, most particular first, and its id, as the partner
  /// wrote them.
  [[nodiscard]] virtual std::pair<std::vector<std::string>, std::string_view> identify(
      const InterchangeReport& interchange, const Identifier& identifier) const = 0;
  [[nodiscard]] virtual bool is_acknowledgement(std::string_view type_id) const = 0;

  /// For an interchange that holds more than acknowledgements.
  [[nodiscard]] virtual bool needs_reply(const InterchangeReport& interchange) const = 0;
  [[nodiscard]] virtual Reply reply(const Report& report, const InterchangeReport& interchange,
                                    std::uint32_t control_number, Time now) const = 0;
};

/// Warns of a header's date that has its century where it should not, or the reverse. `edition` is the
/// release or syntax version that decides it.
void check_century(const Segment& header, Position position, bool wanted, std::string_view edition,
                   Findings& findings);

/// A moment as CCYYMMDD and HHMM.
struct Stamp {
  explicit Stamp(Time time) {
    std::string digits = to_iso8601(time);
    std::erase_if(digits, std::not_fn(is_digit));
    date = digits.substr(0, 8);
    clock = digits.substr(8, 4);
  }
  std::string date;
  std::string clock;
};

/// The most that any count or position in an acknowledgement can hold.
inline constexpr std::uint64_t reply_count_max = 999'999;

}  // namespace waybill::edi
