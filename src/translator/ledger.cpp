#include "translator/ledger.hpp"

namespace waybill::translator {
namespace {

using document::Severity;

/// Of the payload's transactions together. Later ones are rejected without details.
constexpr std::size_t kept_faults_max = 50'000;
constexpr std::size_t envelope_faults_max = 3;

std::vector<std::string> key_of(const InterchangeId& id) {
  return {id.syntax,         id.sender.id,       id.sender.qualifier, id.receiver.id, id.receiver.qualifier,
          id.control_number, id.test ? "T" : "P"};
}

bool holds_only_acknowledgements(const edi::InterchangeReport& interchange) {
  std::size_t count = 0;
  for (const edi::GroupReport& group : interchange.groups) {
    if (group.acknowledgement_count < group.count) return false;
    count += group.count;
  }
  return count != 0 || (interchange.holds_ta1 && interchange.groups.empty());
}

/// A transaction without a header is answered under the type of the others in its group, if they agree on
/// one.
void infer_lost_types(edi::Report& report, edi::GroupReport& group) {
  const auto first = report.transactions.begin() + static_cast<std::ptrdiff_t>(group.first);
  const std::ranges::subrange transactions{first, first + static_cast<std::ptrdiff_t>(group.count)};
  std::optional<std::uint16_t> kind;
  for (const edi::TransactionReport& transaction : transactions) {
    if (transaction.first_fault == edi::Rule::envelope_order) continue;
    if (kind && kind != transaction.kind) return;
    kind = transaction.kind;
  }
  if (!kind) return;
  for (edi::TransactionReport& transaction : transactions) transaction.kind = *kind;
  if (report.kinds[*kind].acknowledgement) group.acknowledgement_count = group.count;
}

}  // namespace

InterchangeId id_of(const edi::InterchangeReport& interchange) {
  const edi::InterchangeHeader& header = interchange.header;
  return {.syntax = std::string{interchange.dialect->layout().syntax},
          .sender = {header.sender.id, header.sender.qualifier},
          .receiver = {header.receiver.id, header.receiver.qualifier},
          .control_number = header.control_number,
          .test = header.test};
}

void Ledger::open_interchange(const edi::Dialect& dialect, edi::InterchangeHeader header) {
  report_.interchanges.push_back({.dialect = &dialect, .header = std::move(header)});
  unsound_count_ = 0;
}

void Ledger::open_group(edi::SegmentBuffer header) {
  interchange().groups.push_back({.header = std::move(header), .first = report_.transactions.size()});
  numbers_.restart();
  ++group_count_;
}

bool Ledger::open_transaction(std::string_view control_number, std::uint16_t kind) {
  edi::TransactionReport& transaction = report_.transactions.emplace_back();
  transaction.number_size = static_cast<std::uint8_t>(
      control_number.copy(transaction.number_text.data(), transaction.number_text.size()));
  transaction.kind = kind;
  ++group().count;
  group().acknowledgement_count += report_.kinds[kind].acknowledgement ? 1 : 0;
  return numbers_.add_last();
}

void Ledger::close_transaction(edi::Findings& findings, std::string_view subject, Transaction& transaction) {
  transaction.sound = !findings.has_error() && group().faults.empty() && interchange().faults.empty();
  ++(findings.has_error() ? unsound_count_ : group().sound_count);
  transaction.diagnostics.clear();
  const bool keep_faults = kept_fault_count_ < kept_faults_max;
  for (auto& [fault, diagnostic] : findings.all()) {
    diagnostic.transaction = transaction.ordinal;
    diagnostic.subject = subject;
    diagnostic.key = transaction.key;
    record(diagnostic);
    const bool error =
        transaction.diagnostics.emplace_back(std::move(diagnostic)).severity == Severity::error;
    if (!error && !fault.waived) continue;
    edi::TransactionReport& report = report_.transactions.back();
    if (error && !report.first_fault) report.first_fault = fault.rule;
    if (fault.waived && !std::exchange(report.waived, true)) ++group().waived_count;
    if (!keep_faults) continue;
    report_.faults[report_.transactions.size() - 1].push_back(std::move(fault));
    ++kept_fault_count_;
  }
  findings.clear();
}

void Ledger::close_interchange() {
  const std::uint64_t accepted_before = verdict_.accepted;
  for (edi::GroupReport& group : interchange().groups) {
    if (group.sound_count < group.count) infer_lost_types(report_, group);
    const bool all_rejected = !interchange().faults.empty() || !group.faults.empty();
    for (std::size_t index = group.first; index < group.first + group.count; ++index) {
      if (all_rejected || report_.transactions[index].first_fault) {
        reject(index + 1);
      } else {
        ++verdict_.accepted;
      }
    }
  }
  if (verdict_.accepted == accepted_before) return;
  used_.insert(key_of(verdict_.control_numbers_used.emplace_back(id_of(interchange()))));
}

void Ledger::charge_payload(edi::Findings& findings) {
  for (const edi::Finding& finding : findings.all()) record(finding.diagnostic);
  findings.clear();
}

void Ledger::charge(edi::Findings& findings, std::vector<edi::Fault>& faults,
                    std::vector<edi::Fault>& waived) {
  for (const auto& [fault, diagnostic] : findings.all()) {
    if (diagnostic.severity == Severity::error && faults.size() < envelope_faults_max)
      faults.push_back(fault);
    if (fault.waived && waived.size() < envelope_faults_max) waived.push_back(fault);
  }
  charge_payload(findings);
}

/// Warnings get half the room at most, so that they cannot crowd out the errors. Nothing hides a limit.
void Ledger::record(const document::Diagnostic& diagnostic) {
  const bool warning = diagnostic.severity == Severity::warning;
  verdict_.faulty = verdict_.faulty || !warning;
  if (verdict_.diagnostics.size() == diagnostics_max_ ||
      (warning && warning_count_ == diagnostics_max_ / 2)) {
    ++verdict_.diagnostics_omitted;
    if (diagnostic.rule == name_of(edi::Rule::limit) && diagnostics_max_ != 0)
      verdict_.diagnostics.back() = diagnostic;
    return;
  }
  warning_count_ += warning ? 1 : 0;
  verdict_.diagnostics.push_back(diagnostic);
}

void Ledger::reject(std::uint64_t ordinal) {
  ++verdict_.rejected;
  if (!verdict_.rejections.empty() && verdict_.rejections.back().last + 1 == ordinal) {
    verdict_.rejections.back().last = ordinal;
  } else {
    verdict_.rejections.push_back({ordinal, ordinal});
  }
}

bool Ledger::repeats_earlier_interchange() const {
  return !used_.empty() && used_.contains(key_of(id_of(report_.interchanges.back())));
}

Result<std::vector<Acknowledgement>> Ledger::acknowledge(const NextControlNumber& next_number,
                                                         Time now) const {
  std::vector<Acknowledgement> all;
  for (const edi::InterchangeReport& answered : report_.interchanges) {
    if (holds_only_acknowledgements(answered) || !answered.dialect->needs_reply(answered)) continue;
    const std::uint32_t number = TRY(next_number(id_of(answered)));
    edi::Reply reply = answered.dialect->reply(report_, answered, number, now);
    all.push_back({std::move(reply.type), std::move(reply.bytes), answered.header.test});
  }
  return all;
}

}  // namespace waybill::translator
