// Walks the interchanges and groups of a payload, and hands each transaction to the TransactionReader.
#include "translator/edi_translation.hpp"

#include <fmt/core.h>

#include <set>

#include "syntax/edi/payload.hpp"
#include "translator/interchange_finder.hpp"
#include "translator/trailers.hpp"
#include "translator/transaction_reader.hpp"

namespace waybill::translator {
namespace {

using edi::Role;
using edi::Rule;
using edi::Segment;

// Of a payload.
constexpr std::size_t interchanges_max = 10'000;
constexpr std::size_t groups_max = 50'000;
constexpr std::size_t transactions_max = 5'000'000;
constexpr std::size_t kinds_max = 1'000;
/// Of an interchange. One acknowledgement cannot name many more.
constexpr std::size_t rejections_max = 900'000;

std::string to_string(const PartyId& party) {
  return edi::quoted(party.id) +
         (party.qualifier.empty() ? "" : " with qualifier " + edi::quoted(party.qualifier));
}

class EdiTranslation final : public Translation {
 public:
  EdiTranslation(edi::Payload payload, Options options)
      : reading_{std::move(payload.window), std::move(options)}, charset_{std::move(payload.charset)} {}

  Result<const Transaction*> next() override {
    const Transaction* transaction = nullptr;
    while (transaction == nullptr && state_ != State::ended) {
      if (state_ == State::outside) {
        TRY(open_interchange());
      } else {
        transaction = TRY(read_segment());
      }
    }
    if (lexer_.failure()) return *lexer_.failure();
    return transaction;
  }

  [[nodiscard]] const Verdict& verdict() const override { return ledger_.verdict(); }

  Result<std::vector<Acknowledgement>> acknowledge(const NextControlNumber& next_number,
                                                   Time now) const override {
    return ledger_.acknowledge(next_number, now);
  }

 private:
  enum class State { outside, in_interchange, in_group, ended };

  Result<> open_interchange() {
    const edi::Dialect* const dialect = finder_.find();
    // A strict partner's stray text rejects the interchange that follows it. After the last there is
    // nothing to reject, so it stays a warning.
    const bool stray = findings_.has_error() && findings_.all().back().fault.rule == Rule::stray_text;
    if (stray && dialect == nullptr) findings_.all().back().diagnostic.severity = document::Severity::warning;
    if (!stray) ledger_.charge_payload(findings_);
    if (dialect == nullptr ||
        is_past_limit(ledger_.report().interchanges.size(), interchanges_max, "interchanges")) {
      state_ = State::ended;
    } else if (auto header = dialect->read_header(lexer_, charset_, findings_)) {
      ledger_.open_interchange(*dialect, std::move(*header));
      TRY(take_up(dialect->layout()));
      TRY(check_interchange_header());
      ledger_.charge_interchange(findings_);
    } else {
      finder_.pass_over();
    }
    ledger_.charge_payload(findings_);
    return {};
  }

  Result<> take_up(const edi::Layout& layout) {
    state_ = State::in_interchange;
    group_numbers_.clear();
    package_count_ = 0;
    if (reading_.layout == &layout) return {};
    reading_.layout = &layout;
    reading_.roles = Roles{layout};
    reading_.service = TRY(standards::built_in_catalog().find(fmt::format("service/{}", layout.syntax)));
    return {};
  }

  Result<> check_interchange_header() {
    const Segment header = ledger_.interchange().header.segment.view();
    const InterchangeId id = id_of(ledger_.interchange());
    if (lexer_.wrapped_width() != 0) {
      findings_.add(
          Rule::line_wrapping, edi::spot_in(header),
          fmt::format("the line breaks after every {} characters are left out", lexer_.wrapped_width()));
    }
    reading_.check_header(header);
    if (const Profile* const profile = reading_.options.profile) {
      const auto ids = id.syntax == "x12" ? &Identity::x12 : &Identity::edifact;
      if (std::ranges::count(profile->sender.*ids, id.sender) == 0) {
        findings_.add(Rule::sender, edi::spot_in(header, layout().sender, nullptr, id.sender.id),
                      fmt::format("the sender {} is not one of this partner's ids", to_string(id.sender)));
      }
      if (std::ranges::count(profile->receiver.*ids, id.receiver) == 0) {
        findings_.add(Rule::receiver, edi::spot_in(header, layout().receiver, nullptr, id.receiver.id),
                      fmt::format("the receiver {} is not one of our ids", to_string(id.receiver)));
      }
    }
    // A forged sender learns nothing of the control numbers that the real one has used.
    if (findings_.has_error()) return {};
    const auto& seen_before = reading_.options.seen_before;
    if (ledger_.repeats_earlier_interchange() || (seen_before && TRY(seen_before(id)))) {
      reading_.report_duplicate(header, layout().interchange);
    }
    return {};
  }

  /// Gives a transaction if the segment begins one.
  Result<const Transaction*> read_segment() {
    Segment* const segment = lexer_.next();
    const Role role = segment != nullptr ? reading_.roles.of(*segment) : Role::none;
    const bool follows_stray = std::exchange(after_stray_, false);
    if (is_cut_off(segment, role) && (role != Role::interchange_trailer || !is_whole(*segment))) {
      abandon_interchange(nullptr);
    } else if (role == Role::transaction_header) {
      if (admit_transaction(*segment)) return transactions_.read(*segment);
    } else if (!read_envelope_segment(*segment, role)) {
      if (!follows_stray) return read_strays(*segment, role);
      after_stray_ = true;
    }
    return nullptr;
  }

  /// Segments that stand where a transaction could, and end in its trailer, are one that has lost its header.
  /// Any others reject the interchange.
  Result<const Transaction*> read_strays(const Segment& first, Role role) {
    const std::uint64_t offset_bytes = first.offset_bytes;
    findings_.add(Rule::envelope_order, edi::spot_in(first),
                  fmt::format("it stands outside any {}", layout().transaction.noun));
    if (role == Role::none && expects_transaction()) {
      if (const Segment* const trailer = skip_to_trailer()) {
        findings_.clear();
        if (!admit_transaction(*trailer)) return nullptr;
        return transactions_.reject_headless(offset_bytes, *trailer);
      }
    }
    after_stray_ = true;
    ledger_.charge_interchange(findings_);
    return nullptr;
  }

  /// Null if another envelope segment comes before a transaction's trailer. That one is then the next.
  const Segment* skip_to_trailer() {
    while (const Segment* const segment = lexer_.next()) {
      const Role role = reading_.roles.of(*segment);
      if (role == Role::none) continue;
      if (role == Role::transaction_trailer && !is_cut_off(segment, role)) return segment;
      lexer_.put_back();
      break;
    }
    return nullptr;
  }

  /// False if the segment has no business here.
  bool read_envelope_segment(const Segment& segment, Role role) {
    switch (role) {
      case Role::interchange_header:
        abandon_interchange(&segment);
        return true;
      case Role::interchange_trailer:
        close_interchange(segment);
        return true;
      case Role::group_header:
        open_group(segment);
        return true;
      case Role::group_trailer:
        close_group(segment);
        return true;
      case Role::interchange_acknowledgement:
        ledger_.interchange().holds_ta1 = true;
        reading_.check_header(segment);
        ledger_.charge_interchange(findings_);
        return true;
      case Role::interchange_service:
        return ledger_.interchange().groups.empty();
      case Role::package_header:
        skip_package(segment);
        return true;
      default:
        return false;
    }
  }

  /// The last trailer of a payload can do without its terminator, if it shows that nothing else is lost.
  bool is_whole(const Segment& segment) {
    if (!repeats_control_number(segment, layout().interchange, ledger_.interchange().header.control_number)) {
      return false;
    }
    if (!lexer_.delimiters().ends_with_lines()) {
      findings_.add(Rule::terminator_missing, edi::spot_in(segment), "it has no segment terminator");
    }
    return true;
  }

  bool admit_transaction(const Segment& header) {
    if (is_past_limit(ledger_.report().transactions.size(), transactions_max, "transactions") ||
        is_past_limit(ledger_.report().kinds.size(), kinds_max, "different types") ||
        is_past_limit(ledger_.unsound_count(), rejections_max, "faulty transactions in an interchange")) {
      stop();
      return false;
    }
    if (state_ == State::in_group || has_loose_transactions()) return true;
    if (!expects_transaction()) report_out_of_order(header, "it stands outside any group");
    ledger_.open_group({});
    reading_.envelope.restart();
    return true;
  }

  void open_group(const Segment& header) {
    if (is_past_limit(ledger_.group_count(), groups_max, "groups")) return stop();
    abandon_group(header);
    if (has_loose_transactions() && !layout().groups_required) {
      report_out_of_order(header, "the messages before it stand outside any group");
    }
    state_ = State::in_group;
    package_count_ = 0;
    ledger_.open_group(edi::SegmentBuffer{header});
    reading_.envelope.restart();
    reading_.check_header(header);
    ledger_.interchange().dialect->check_group_header(ledger_.interchange().header, header, findings_);
    if (!findings_.has_error() &&
        !group_numbers_.emplace(comparable(layout().group, group_number())).second) {
      reading_.report_duplicate(header, layout().group);
    }
    ledger_.charge_group(findings_);
  }

  void close_group(const Segment& trailer) {
    if (state_ != State::in_group) {
      return report_out_of_order(trailer, fmt::format("no {} has begun a group", layout().group.header));
    }
    edi::GroupReport& group = ledger_.group();
    const Contents contents{layout().transaction.noun, group.count, package_count_};
    group.stated_count = check_trailer(trailer, layout().group, group_number(), contents, findings_);
    ledger_.charge_group(findings_);
    state_ = State::in_interchange;
  }

  void abandon_group(const Segment& next) {
    if (state_ != State::in_group) return;
    reading_.report_no_trailer(layout().group, &next);
    ledger_.charge_group(findings_);
  }

  void close_interchange(const Segment& trailer) {
    abandon_group(trailer);
    const edi::InterchangeReport& interchange = ledger_.interchange();
    Contents contents{layout().group.noun,
                      static_cast<std::uint64_t>(std::ranges::count_if(
                          interchange.groups, [](const auto& group) { return !group.header.empty(); }))};
    if (contents.count == 0 && !layout().groups_required) {
      contents = {layout().transaction.noun, has_loose_transactions() ? ledger_.group().count : 0,
                  package_count_};
      if (contents.count + contents.packages == 0) {
        findings_.add(Rule::envelope_empty, edi::spot_in(trailer), "the interchange holds no message");
      }
    }
    check_trailer(trailer, layout().interchange, interchange.header.control_number, contents, findings_);
    finish_interchange(State::outside);
  }

  /// `next` is the header of the next interchange, or null at the end of the payload.
  void abandon_interchange(const Segment* next) {
    reading_.report_no_trailer(layout().interchange, next);
    if (next != nullptr) lexer_.put_back();
    finish_interchange(next != nullptr ? State::outside : State::ended);
  }

  void stop() { finish_interchange(State::ended); }

  void finish_interchange(State next) {
    ledger_.charge_interchange(findings_);
    ledger_.close_interchange();
    state_ = next;
  }

  /// A package's bytes have no structure. Its header says how many there are.
  void skip_package(const Segment& header) {
    const edi::Spot spot{.offset_bytes = header.offset_bytes, .tag = "UNO"};
    const std::optional<std::uint64_t> size_bytes = edi::to_count(header.value(4));
    const Segment* trailer = nullptr;
    if (size_bytes && lexer_.skip_data(*size_bytes)) {
      // Where each segment has a line, the line break after the header is not counted.
      const std::size_t shortfall = lexer_.peek(5).find("UNP");
      if (shortfall != std::string_view::npos) lexer_.skip(shortfall);
      trailer = lexer_.next();
    }
    if (trailer != nullptr && reading_.roles.of(*trailer) == Role::package_trailer) {
      ++package_count_;
      findings_.add(Rule::package_skipped, spot,
                    "this package stays in the payload, and goes to no application");
    } else {
      findings_.add(Rule::envelope_order, spot, "no UNP follows the package at the length that it states");
      after_stray_ = true;
    }
    ledger_.charge_interchange(findings_);
  }

  bool is_past_limit(std::size_t count, std::size_t count_max, std::string_view what) {
    if (count < count_max) return false;
    findings_.add(Rule::limit, {lexer_.offset_bytes()},
                  fmt::format("the payload has more than {} {}; the rest was not read", count_max, what));
    return true;
  }

  void report_out_of_order(const Segment& segment, std::string message) {
    findings_.add(Rule::envelope_order, edi::spot_in(segment), std::move(message));
    ledger_.charge_interchange(findings_);
  }

  [[nodiscard]] const edi::Layout& layout() const { return *reading_.layout; }
  std::string_view group_number() {
    return ledger_.group().header.value(layout().group.control_number_element);
  }
  bool expects_transaction() {
    return state_ == State::in_group ||
           (!layout().groups_required && (ledger_.interchange().groups.empty() || has_loose_transactions()));
  }
  bool has_loose_transactions() {
    return !ledger_.interchange().groups.empty() && ledger_.group().header.empty();
  }

  EdiReading reading_;
  edi::Lexer& lexer_ = reading_.lexer;
  edi::Findings& findings_ = reading_.findings;
  Ledger& ledger_ = reading_.ledger;
  std::optional<edi::Charset> charset_;
  InterchangeFinder finder_{lexer_, findings_};
  TransactionReader transactions_{reading_};
  State state_ = State::outside;
  std::set<std::string, std::less<>> group_numbers_;
  std::uint64_t package_count_ = 0;
  bool after_stray_ = false;  // Of a run of stray segments, only the first is reported.
};

}  // namespace

Result<std::unique_ptr<Translation>> translate_edi(ByteSource& source, Options options) {
  const bool partner_charset = options.charset.empty() && options.profile != nullptr;
  edi::Payload payload =
      TRY(edi::open_payload(source, partner_charset ? options.profile->charset : options.charset));
  return std::make_unique<EdiTranslation>(std::move(payload), std::move(options));
}

}  // namespace waybill::translator
