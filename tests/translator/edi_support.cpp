#include "edi_support.hpp"

#include <fmt/core.h>

#include "syntax/json/json.hpp"

namespace waybill::translator {

std::string EdiOutcome::ack() const {
  std::string all;
  for (const Acknowledgement& acknowledgement : acknowledgements) all += acknowledgement.bytes;
  return all;
}

std::string EdiOutcome::rules() const {
  std::string all;
  for (const auto& diagnostic : verdict.diagnostics)
    all += fmt::format("{}{}", all.empty() ? "" : " ", diagnostic.rule);
  return all;
}

std::string EdiOutcome::text() const {
  std::string all;
  for (const auto& diagnostic : verdict.diagnostics) all += describe(diagnostic) + '\n';
  return all;
}

EdiOutcome read_edi(std::string_view payload, Options options, std::size_t piece_bytes) {
  using namespace std::chrono_literals;
  MemorySource source{payload, piece_bytes};
  options.trees = true;
  const auto translation = *translate(source, std::move(options));
  EdiOutcome outcome;
  while (const Transaction* const transaction = *translation->next()) {
    outcome.trees.push_back(transaction->sound ? json::to_string(transaction->tree) : "");
    outcome.envelopes.push_back(transaction->sound ? json::to_string(transaction->envelope) : "");
    outcome.ranges.emplace_back(payload.substr(transaction->offset_bytes, transaction->size_bytes));
    std::string& keys = outcome.keys.emplace_back();
    for (const auto& [kind, value] : transaction->keys)
      keys += fmt::format("{}{}={}", keys.empty() ? "" : " ", kind, value);
  }
  outcome.verdict = translation->verdict();
  std::uint32_t number = 500;
  outcome.acknowledgements = *translation->acknowledge([&](const InterchangeId&) { return ++number; },
                                                       std::chrono::sys_days{2026y / 3 / 4} + 5h + 6min);
  return outcome;
}

std::string edi_case(std::string_view name) {
  return testing::read(testing::project_path(fmt::format("tests/translator/edi-cases/{}.edi", name)));
}

std::string x12_with(std::string_view body, std::string_view type, std::string_view group,
                     std::string_view version) {
  return fmt::format(
      "ISA*00*          *00*          *ZZ*ACMERETAIL     *ZZ*NORTHWIND      *260302*0915*{}*000000001*0*P*>~"
      "GS*{}*ACMERETAIL*NORTHWIND*20260302*0915*1*X*{}~ST*{}*0001~{}SE*{}*0001~GE*1*1~IEA*1*000000001~",
      version < "005010" ? "U*00401" : "^*00501", group, version, type, body,
      std::ranges::count(body, '~') + 2);
}

std::string edifact_with(std::string_view body, std::string_view syntax, std::string_view type) {
  return fmt::format("UNB+{}+ACME:14+NORTHWIND:14+{}:0915+7'UNH+1+{}'{}UNT+{}+1'UNZ+1+7'", syntax,
                     syntax.find(":4") != std::string_view::npos ? "20260302" : "260302", type, body,
                     std::ranges::count(body, '\'') + 2);
}

std::string replaced_everywhere(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string wrapped(std::string_view text, std::size_t width, std::string_view line_end) {
  std::string lines;
  for (std::size_t at = 0; at < text.size(); at += width)
    lines.append(text.substr(at, width)).append(line_end);
  return lines;
}

}  // namespace waybill::translator
