#include <fmt/core.h>

#include <bitset>
#include <set>

#include "syntax/edi/dates.hpp"
#include "syntax/edi/segment_writer.hpp"
#include "syntax/x12/codes.hpp"
#include "syntax/x12/x12.hpp"

namespace waybill::x12 {
namespace {

using edi::Fault;
using edi::GroupReport;

constexpr std::uint32_t control_number_max = 999'999'999;
constexpr std::size_t notes_max = 5;
constexpr std::size_t loop_id_max_characters = 4;
constexpr std::uint16_t position_max = 99;

bool needs_answer(const GroupReport& group) {
  return group.count == 0 ? group.header.value(1) != "FA" : group.acknowledgement_count < group.count;
}

bool needs_ta1(const edi::InterchangeReport& interchange) {
  return !interchange.faults.empty() || interchange.header.segment.value(14) == "1";
}

std::string_view digits_or(std::string_view text, std::size_t size_min, std::size_t size_max,
                           std::string_view other) {
  return edi::is_digits(text) && text.size() >= size_min && text.size() <= size_max ? text : other;
}

using Bytes = std::bitset<256>;

/// Those in the ids and control numbers by which the partner routes and matches an answer.
Bytes mirrored_bytes(const edi::Report& report, const edi::InterchangeReport& interchange) {
  Bytes bytes;
  const auto add = [&](std::string_view value) {
    for (const char byte : value) bytes.set(static_cast<unsigned char>(byte));
  };
  for (const edi::Party* party : {&interchange.header.sender, &interchange.header.receiver}) {
    add(party->id);
    add(party->qualifier);
  }
  if (!interchange.faults.empty()) return bytes;
  for (const GroupReport& group : interchange.groups) {
    for (const std::size_t element : {1, 2, 3, 8}) add(group.header.value(element));
    for (std::size_t index = group.first; index < group.first + group.count; ++index) {
      const edi::TransactionReport& transaction = report.transactions[index];
      add(transaction.control_number());
      add(report.kinds[transaction.kind].identifier[0]);
      add(report.kinds[transaction.kind].identifier[1]);
    }
  }
  return bytes;
}

/// X12 has no release character, so a customary delimiter gives way to a value that holds it. The last
/// choice is a control character, which is never echoed.
edi::Delimiters delimiters_avoiding(Bytes taken) {
  const auto choose = [&](std::string_view choices, char last_choice) {
    for (const char byte : choices) {
      if (taken.test(static_cast<unsigned char>(byte))) continue;
      taken.set(static_cast<unsigned char>(byte));
      return byte;
    }
    return last_choice;
  };
  return {.element = choose("*|+", '\x1D'),
          .component = choose(":><\\", '\x1F'),
          .repetition = choose("^{}", '\x1E'),
          .terminator = {choose("~!'", '\x1C')}};
}

/// The group that one of the partner's is answered in.
struct Address {
  std::string sender;
  std::string receiver;
  std::string release;
  bool hipaa = false;  // Its answer is a 999.
  bool operator==(const Address&) const = default;

  [[nodiscard]] std::string version() const { return hipaa ? "005010X231A1" : release; }
  [[nodiscard]] std::string_view type_id() const { return hipaa ? "999" : "997"; }
  [[nodiscard]] bool from_005010() const { return release >= "005010"; }
};

class ReplyWriter {
 public:
  ReplyWriter(const edi::Report& report, const edi::InterchangeReport& interchange, std::uint32_t number,
              Time now)
      : report_{report}, interchange_{interchange}, number_{number}, stamp_{now} {}

  edi::Reply write() {
    write_header();
    if (needs_ta1(interchange_)) write_ta1();
    for (const GroupReport& group : interchange_.groups) {
      if (interchange_.faults.empty() && needs_answer(group)) write_answer(group);
    }
    close_group();
    out_.begin("IEA").element(group_count_).element(fmt::format("{:09}", number_)).end();
    return std::move(reply_);
  }

 private:
  [[nodiscard]] std::string_view isa(std::size_t position) const {
    return interchange_.header.segment.value(position);
  }
  [[nodiscard]] std::string_view isa_version() const { return digits_or(isa(12), 5, 5, "00401"); }

  void write_header() {
    const std::string blank(10, ' ');
    out_.begin("ISA").element("00").element(blank).element("00").element(blank);
    for (const edi::Party* party : {&interchange_.header.receiver, &interchange_.header.sender}) {
      const bool qualified = party->qualifier.size() == 2 && out_.can_echo(party->qualifier);
      out_.element(qualified ? party->qualifier : "ZZ").element(out_.echo(party->id, 15, 15));
    }
    out_.element(stamp_.date.substr(2)).element(stamp_.clock);
    out_.element(isa_version() < first_version_with_repeats ? "U" : std::string{*delimiters_.repetition})
        .element(isa_version());
    out_.element(fmt::format("{:09}", number_)).element("0").element(interchange_.header.test ? "T" : "P");
    out_.element(std::string{*delimiters_.component}).end();
  }

  void write_ta1() {
    const bool accepted = interchange_.faults.empty();
    out_.begin("TA1").element(digits_or(interchange_.header.control_number, 9, 9, "000000000"));
    out_.element(edi::is_date(isa(9)) ? std::string{isa(9).substr(isa(9).size() - 6)}
                                      : stamp_.date.substr(2));
    out_.element(edi::is_time(isa(10)) ? isa(10).substr(0, 4) : stamp_.clock);
    const std::vector<Fault>& noted = accepted ? interchange_.waived : interchange_.faults;
    out_.element(!accepted       ? "R"
                 : noted.empty() ? "A"
                                 : "E")
        .element(noted.empty() ? "000" : interchange_note(noted.front()));
    out_.end();
  }

  [[nodiscard]] Address address_of(const GroupReport& group) const {
    const std::string_view version = group.header.value(8);
    const std::string implied = fmt::format("{}0", isa_version());
    Address address{
        out_.echo(group.header.value(3), 2, 15), out_.echo(group.header.value(2), 2, 15),
        std::string{digits_or(version.substr(0, release_size), release_size, release_size, implied)}};
    address.hipaa = address.from_005010() && version.size() > release_size && version[release_size] == 'X';
    return address;
  }

  [[nodiscard]] std::uint64_t group_number() const {
    return (number_ + group_count_ - 2) % control_number_max + 1;
  }

  void open_group(Address address) {
    address_ = std::move(address);
    if (++group_count_ == 1) {
      reply_.type = fmt::format("x12/{}/{}", address_.version().substr(0, release_size), address_.type_id());
    }
    out_.begin("GS").element("FA").element(address_.sender).element(address_.receiver);
    out_.element(stamp_.date.substr(address_.release < first_release_with_century ? 2 : 0))
        .element(stamp_.clock);
    out_.element(group_number()).element("X").element(address_.version()).end();
  }

  void close_group() {
    if (answer_count_ != 0)
      out_.begin("GE").element(std::exchange(answer_count_, 0)).element(group_number()).end();
  }

  /// Groups that follow each other with the same address are answered in one.
  void write_answer(const GroupReport& group) {
    if (Address address = address_of(group); address != address_) {
      close_group();
      open_group(std::move(address));
    }
    const std::uint64_t before = out_.count();
    const std::string number = fmt::format("{:04}", ++answer_count_);
    out_.begin("ST")
        .element(address_.type_id())
        .element(number)
        .element(address_.hipaa ? address_.version() : "")
        .end();
    out_.begin("AK1")
        .element(out_.echo(group.header.value(1), 2, 2))
        .element(digits_or(group.header.value(6), 1, 9, "0"));
    out_.element(address_.hipaa ? out_.echo(group.header.value(8), 1, 12) : "").end();
    // In a rejected group nothing is accepted, so a sound transaction goes unmentioned there.
    const bool list_sound = group.faults.empty() && group.count <= edi::reply_count_max;
    for (std::size_t index = group.first; index < group.first + group.count; ++index) {
      if (list_sound || report_.transactions[index].first_fault) write_transaction(index);
    }
    write_group_verdict(group);
    out_.begin("SE").element(out_.count() - before + 1).element(number).end();
  }

  void write_group_verdict(const GroupReport& group) {
    const std::uint64_t accepted = group.faults.empty() ? group.sound_count : 0;
    const std::string_view all_accepted = group.waived.empty() && group.waived_count == 0 ? "A" : "E";
    out_.begin("AK9").element(group.faults.empty() && accepted == group.count ? all_accepted
                              : accepted == 0                                 ? "R"
                                                                              : "P");
    for (const std::uint64_t count : {group.stated_count.value_or(group.count), group.count, accepted}) {
      out_.element(std::min(count, edi::reply_count_max));
    }
    write_notes(group.faults.empty() ? group.waived : group.faults,
                [&](const Fault& fault) { return group_note(fault, address_.from_005010()); });
  }

  void write_transaction(std::size_t index) {
    const edi::TransactionReport& transaction = report_.transactions[index];
    const auto& identifier = report_.kinds[transaction.kind].identifier;
    out_.begin("AK2")
        .element(out_.echo(identifier[0], 3, 3))
        .element(out_.echo(transaction.control_number(), 4, 9));
    out_.element(address_.hipaa ? out_.echo(identifier[1], 0, 35) : "").end();

    const std::vector<Fault> faults = report_.faults_of(index);
    std::uint32_t open_segment = 0;
    for (const Fault& fault : faults) {
      if (fault.segment <= 1 || !(edi::is_segment_rule(fault.rule) || edi::is_element_rule(fault.rule)))
        continue;
      if (edi::is_segment_rule(fault.rule) || std::exchange(open_segment, fault.segment) != fault.segment) {
        write_segment_fault(fault);
      }
      // No element code says that a total is wrong, so its segment is named alone.
      if (edi::is_element_rule(fault.rule) && !edi::is_total_rule(fault.rule)) write_element_fault(fault);
    }
    out_.begin(address_.hipaa ? "IK5" : "AK5")
        .element(transaction.first_fault ? "R"
                 : transaction.waived    ? "E"
                                         : "A");
    write_notes(faults, [&](const Fault& fault) { return transaction_note(fault, address_.from_005010()); });
  }

  void write_segment_fault(const Fault& fault) {
    out_.begin(address_.hipaa ? "IK3" : "AK3").element(out_.echo(fault.tag, 2, 3));
    out_.element(std::min<std::uint64_t>(fault.segment, edi::reply_count_max));
    out_.element(address_.hipaa
                     ? out_.echo(fault.loop_id.substr(0, loop_id_max_characters), 0, loop_id_max_characters)
                     : "");
    const bool not_used = address_.hipaa && fault.rule == edi::Rule::segment_forbidden;
    out_.element(not_used ? "I4" : std::to_string(segment_note(fault.rule))).end();
  }

  void write_element_fault(const Fault& fault) {
    out_.begin(address_.hipaa ? "IK4" : "AK4").element(std::min(fault.position.element, position_max));
    if (fault.position.component != 0) out_.component(std::to_string(fault.position.component));
    const bool not_used = address_.hipaa && fault.rule == edi::Rule::element_forbidden;
    out_.element(digits_or(fault.element_number, 1, 4, ""))
        .element(not_used ? "I10" : std::to_string(element_note(fault, address_.from_005010())));
    out_.element(out_.can_echo(fault.value) ? fault.value : "").end();
  }

  /// Ends the segment with the faults' codes, each once.
  template <class Note>
  void write_notes(const std::vector<Fault>& faults, Note note_of) {
    std::set<unsigned> notes;
    for (const Fault& fault : faults) {
      if (notes.size() < notes_max) notes.insert(note_of(fault));
    }
    for (const unsigned note : notes) out_.element(note);
    out_.end();
  }

  const edi::Report& report_;
  const edi::InterchangeReport& interchange_;
  std::uint32_t number_;
  edi::Stamp stamp_;
  edi::Reply reply_{"x12/TA1", ""};
  edi::Delimiters delimiters_ = delimiters_avoiding(mirrored_bytes(report_, interchange_));
  edi::SegmentWriter out_{reply_.bytes, delimiters_};
  Address address_;
  std::uint64_t group_count_ = 0;
  std::uint64_t answer_count_ = 0;
};

}  // namespace

bool X12::needs_reply(const edi::InterchangeReport& interchange) const {
  return needs_ta1(interchange) || std::ranges::any_of(interchange.groups, needs_answer);
}

edi::Reply X12::reply(const edi::Report& report, const edi::InterchangeReport& interchange,
                      std::uint32_t control_number, Time now) const {
  return ReplyWriter{report, interchange, control_number, now}.write();
}

}  // namespace waybill::x12
