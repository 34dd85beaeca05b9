#include <fmt/core.h>

#include "syntax/edi/segment_writer.hpp"
#include "syntax/edifact/edifact.hpp"

namespace waybill::edifact {
namespace {

using edi::Fault;
using edi::GroupReport;
using edi::Rule;

// Element 0083.
constexpr std::string_view rejected = "4";
constexpr std::string_view acknowledged = "7";  // And so is all below it that is not said to be rejected.
constexpr std::uint64_t position_max = 999;

/// Element 0085.
unsigned error_code(const Fault& fault) {
  using enum Rule;
  if (fault.tag == "UNB" && fault.position.element == 1 && edi::is_element_rule(fault.rule)) return 2;
  switch (fault.rule) {
    case receiver:
      return 7;
    case element_code:
    case element_date:
    case element_time:
    case element_exclusion:
    case element_forbidden:
    case total_count:
    case total_hash:
    case total_balance:
    case wrong_group:
      return 12;
    case cut_off:
    case trailer_missing:
    case terminator_missing:
    case segment_missing:
    case element_missing:
    case element_conditional:
      return 13;
    case unsupported_type:
      return 14;
    case segment_unknown:
    case segment_not_in_type:
    case segment_unexpected:
    case segment_order:
    case segment_forbidden:
      return 15;
    case element_surplus:
    case component_surplus:
      return 16;
    case element_character:
    case element_charset:
    case lower_case:
      return 21;
    case needless_release:
      return 22;
    case header_irregular:
      return fault.tag == "UNA" ? 22 : 12;
    case sender:
      return 23;
    case duplicate_control_number:
      return 26;
    case trailer_control_number:
      return 28;
    case trailer_count:
      return 29;
    case envelope_empty:
      return 32;
    case stray_text:
      return 33;
    case envelope_order:
      if (fault.segment == 1) return 13;  // A message has lost its UNH.
      return fault.tag == "UNG" || fault.tag == "UNH" ? 30 : 33;
    case segment_repeat:
    case element_repeat:
      return 35;
    case loop_repeat:
      return 36;
    case element_type:
      return 37;
    case element_long:
      return 39;
    case element_short:
      return 40;
    default:
      return 18;
  }
}

/// Whether a UCS tells of it, rather than the UCM itself.
bool is_in_body(const Fault& fault) {
  return fault.segment > 1 && (edi::is_segment_rule(fault.rule) || edi::is_element_rule(fault.rule));
}

class ReplyWriter {
 public:
  ReplyWriter(const edi::Report& report, const edi::InterchangeReport& interchange)
      : report_{report}, interchange_{interchange}, unb_{interchange.header.segment} {}

  edi::Reply write(std::uint32_t number, Time now) {
    write_header(number, edi::Stamp{now});
    const std::uint64_t before = out_.count();
    out_.begin("UNH").element("1").element("CONTRL");
    out_.component(version_ == "4" ? "4" : version_ == "3" ? "D" : "2");
    out_.component(version_ == "4" ? "1" : version_ == "3" ? "3" : "2").component("UN").end();
    out_.begin("UCI").element(out_.echo(unb_.value(5), 1, 14));
    write_party(unb_, 2, 3);
    write_party(unb_, 3, 3);
    write_verdict(interchange_.faults);
    if (interchange_.faults.empty()) write_groups();
    out_.begin("UNT").element(out_.count() - before + 1).element("1").end();
    out_.begin("UNZ").element("1").element(number).end();
    return std::move(reply_);
  }

 private:
  [[nodiscard]] std::string_view syntax_version() const {
    const std::string_view version = unb_.value(1, 2);
    return version == "1" || version == "2" ? version : service_release(interchange_.header);
  }

  void write_header(std::uint32_t number, const edi::Stamp& stamp) {
    const std::string_view identifier = unb_.value(1);
    reply_.bytes = version_ == "4" ? "UNA:+.?*'" : "UNA:+.? '";
    out_.begin("UNB").element(
        identifier.size() == 4 && std::ranges::all_of(identifier, edi::is_upper) ? identifier : "UNOC");
    out_.component(version_);
    write_party(unb_, 3, 3);
    write_party(unb_, 2, 3);
    out_.element(stamp.date.substr(version_ == "4" ? 0 : 2)).component(stamp.clock).element(number);
    for (int position = 6; position <= 10; ++position) out_.element("");
    out_.element(interchange_.header.test ? "1" : "").end();
  }

  /// Its id, its qualifier, and as a third component its routing address.
  void write_party(const edi::SegmentBuffer& header, std::size_t element, std::size_t components) {
    out_.element(out_.echo(header.value(element), 1, 35))
        .component(out_.echo(header.value(element, 2), 0, 4));
    if (components == 3) out_.component(out_.echo(header.value(element, 3), 0, version_ == "4" ? 35 : 14));
  }

  /// Ends a UCI, UCF or UCM, which has room for one fault of its own.
  void write_verdict(const std::vector<Fault>& faults) {
    static constexpr std::array<std::string_view, 6> envelope_tags{"UNB", "UNZ", "UNG", "UNE", "UNH", "UNT"};
    out_.element(faults.empty() ? acknowledged : rejected);
    if (const auto own = std::ranges::find_if_not(faults, is_in_body); own != faults.end()) {
      out_.element(error_code(*own));
      if (std::ranges::count(envelope_tags, own->tag) != 0) {
        out_.element(own->tag);
        if (own->position.element != 0) write_position(own->position);
      }
    }
    out_.end();
  }

  /// CONTRL counts the tag as the first element.
  void write_position(edi::Position position) {
    out_.element(std::min<std::uint64_t>(position.element + 1, position_max));
    if (position.component != 0) out_.component(std::to_string(position.component));
  }

  void write_groups() {
    // UNT01 has six digits. What must be said comes first, and the rest is said while there is room.
    room_ = edi::reply_count_max - 3;
    for (const GroupReport& group : interchange_.groups) room_ -= 1 + group.count - group.sound_count;
    for (const GroupReport& group : interchange_.groups) {
      if (!group.header.empty()) {
        out_.begin("UCF").element(out_.echo(group.header.value(5), 1, 14));
        for (const std::size_t element : {2, 3}) {
          write_party(group.header.value(element).empty() ? unb_ : group.header, element, 2);
        }
        write_verdict(group.faults);
      }
      if (!group.faults.empty()) continue;
      for (std::size_t index = group.first; index < group.first + group.count; ++index) write_message(index);
    }
  }

  bool take_room(std::uint64_t segments) {
    if (room_ < segments) return false;
    room_ -= segments;
    return true;
  }

  void write_message(std::size_t index) {
    const edi::TransactionReport& message = report_.transactions[index];
    const edi::Kind& kind = report_.kinds[message.kind];
    if (kind.acknowledgement || (!message.first_fault && !take_room(1))) return;
    std::vector<Fault> faults = report_.faults_of(index);
    std::erase_if(faults, [](const Fault& fault) { return fault.waived; });
    out_.begin("UCM")
        .element(out_.echo(message.control_number(), 1, 14))
        .element(out_.echo(kind.identifier[0], 1, 6));
    out_.component(out_.echo(kind.identifier[1], 1, 3)).component(out_.echo(kind.identifier[2], 1, 3));
    out_.component(out_.echo(kind.identifier[3], 1, version_ == "4" ? 3 : 2));
    out_.component(out_.echo(kind.identifier[4], 0, 6));
    write_verdict(faults);
    if (take_room(2 * faults.size())) write_segment_faults(faults);
  }

  void write_segment_faults(const std::vector<Fault>& faults) {
    std::uint32_t open_segment = 0;
    for (const Fault& fault : faults) {
      if (!is_in_body(fault)) continue;
      // A missing segment is placed at the last one read before it.
      const std::uint64_t position = std::min<std::uint64_t>(
          fault.segment - (fault.rule == Rule::segment_missing ? 1 : 0), edi::reply_count_max);
      if (edi::is_segment_rule(fault.rule)) {
        out_.begin("UCS").element(position).element(error_code(fault)).end();
        continue;
      }
      if (std::exchange(open_segment, fault.segment) != fault.segment)
        out_.begin("UCS").element(position).end();
      out_.begin("UCD").element(error_code(fault));
      write_position(fault.position);
      out_.end();
    }
  }

  const edi::Report& report_;
  const edi::InterchangeReport& interchange_;
  const edi::SegmentBuffer& unb_;
  std::string_view version_ = syntax_version();
  edi::Reply reply_{fmt::format("edifact/{}/CONTRL", service_release(interchange_.header)), ""};
  edi::SegmentWriter out_{reply_.bytes,
                          {.element = '+',
                           .component = ':',
                           .repetition = version_ == "4" ? std::optional{'*'} : std::nullopt,
                           .release = '?',
                           .terminator = "'"}};
  std::uint64_t room_ = 0;
};

}  // namespace

edi::Reply Edifact::reply(const edi::Report& report, const edi::InterchangeReport& interchange,
                          std::uint32_t control_number, Time now) const {
  return ReplyWriter{report, interchange}.write(control_number, now);
}

}  // namespace waybill::edifact
