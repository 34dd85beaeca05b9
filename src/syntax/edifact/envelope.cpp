#include <fmt/core.h>

#include "syntax/edifact/edifact.hpp"

namespace waybill::edifact {
namespace {

using edi::Role;
using edi::Rule;

constexpr edi::Layout edifact_layout{
    .syntax = "edifact",
    .interchange = {"interchange", "UNB", "UNZ", 5},
    .group = {"group", "UNG", "UNE", 5},
    .transaction = {"message", "UNH", "UNT", 1},
    .group_names_type = true,
    .sender = {2, 1},
    .receiver = {3, 1},
    .interchange_secrets = 1U << 6U,
    .group_secrets = 1U << 8U,
    .identifier = {{{2, 1}, {2, 2}, {2, 3}, {2, 4}, {2, 5}}},
    .roles = {{{"UNA", Role::interchange_header},
               {"UNB", Role::interchange_header},
               {"UNZ", Role::interchange_trailer},
               {"UNG", Role::group_header},
               {"UNE", Role::group_trailer},
               {"UNH", Role::transaction_header},
               {"UNT", Role::transaction_trailer},
               {"UNO", Role::package_header},
               {"UNP", Role::package_trailer}}},
};

/// The character sets of element 0001.
constexpr auto charsets = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"UNOA", "ASCII"},
    {"UNOB", "ASCII"},
    {"UNOC", "ISO-8859-1"},
    {"UNOD", "ISO-8859-2"},
    {"UNOE", "ISO-8859-5"},
    {"UNOF", "ISO-8859-7"},
    {"UNOG", "ISO-8859-3"},
    {"UNOH", "ISO-8859-4"},
    {"UNOI", "ISO-8859-6"},
    {"UNOJ", "ISO-8859-8"},
    {"UNOK", "ISO-8859-9"},
    {"UNOL", "ISO-8859-15"},
    {"UNOW", "UTF-8"},
    {"UNOY", "UTF-8"},
});

constexpr char information_separator_1 = '\x1F';
constexpr char information_separator_3 = '\x1D';
constexpr char information_separator_4 = '\x1C';

edi::Charset declared_charset(std::string_view identifier) {
  for (const auto& [code, name] : charsets) {
    if (code == identifier) return {std::string{name}, fmt::format("{}, which {} declares", name, code)};
  }
  return {};
}

/// How an interchange begins, as far as it can be told without its delimiters.
struct Opening {
  edi::Delimiters delimiters{
      .element = '+', .component = ':', .repetition = '*', .release = '?', .terminator = "'"};
  std::size_t advice_size = 0;  // Of the UNA, in the head's text.
  bool advice_short = false;
  std::string_view unb;  // The head's text from there on.
};

std::optional<char> unless_space(char byte) { return byte == ' ' ? std::nullopt : std::optional{byte}; }

Opening read_advice(const edi::Head& head) {
  const std::string_view text = head.text();
  Opening opening{.delimiters = {.element = text[4], .component = text[3], .release = unless_space(text[6])},
                  .advice_size = 8};
  if (!text.substr(8).starts_with("UNB")) {
    opening.advice_size = 9;
    opening.delimiters.repetition = unless_space(text[7]);
    opening.delimiters.terminator = text[8];
  } else if (head.has_line_break_after(8) && (text[7] == ' ' || text[7] == '*')) {
    opening.delimiters.repetition = unless_space(text[7]);
    opening.delimiters.terminator = "\n";
  } else {
    opening.delimiters.terminator = text[7];
    opening.advice_short = true;
  }
  return opening;
}

Opening read_opening(const edi::Head& head) {
  constexpr std::size_t version_at = std::string_view{"UNB+UNOA:"}.size();
  Opening opening;
  if (head.text().starts_with("UNA")) {
    opening = read_advice(head);
  } else if (head.text()[3] == information_separator_3) {
    opening.delimiters = {.element = information_separator_3,
                          .component = information_separator_1,
                          .terminator = {information_separator_4}};
  }
  opening.unb = head.text().substr(opening.advice_size);
  while (opening.unb.size() > version_at + 1 && edi::is_blank(opening.unb.front()))
    opening.unb.remove_prefix(1);
  if (opening.unb[version_at] != '4') opening.delimiters.repetition.reset();
  return opening;
}

bool are_usable(const edi::Delimiters& delimiters) {
  std::string all = delimiters.terminator + delimiters.element;
  for (const std::optional<char> byte : {delimiters.component, delimiters.repetition, delimiters.release}) {
    if (byte) all += *byte;
  }
  return std::ranges::all_of(all, [&](char byte) {
    return !edi::is_alphanumeric(byte) && byte != ' ' && std::ranges::count(all, byte) == 1;
  });
}

edi::InterchangeHeader describe(const edi::Segment& unb) {
  const auto text = [&](std::size_t element, std::size_t component = 1) {
    return edi::excerpt(unb.value(element, component));
  };
  return {.segment = edi::SegmentBuffer{unb},
          .sender = {text(2), text(2, 2)},
          .receiver = {text(3), text(3, 2)},
          .control_number = text(5),
          .test = !text(11).empty() && text(11) != "0"};
}

/// Of a UNB or a UNG. Syntax version 4 brought the century.
void check_date(const edi::Segment& header, std::string_view version, edi::Findings& findings) {
  if (version.size() != 1 || version < "1" || version > "4") return;
  edi::check_century(header, {4, 1}, version == "4", fmt::format("syntax version {}", version), findings);
}

}  // namespace

const edi::Layout& Edifact::layout() const { return edifact_layout; }

bool Edifact::starts_interchange(std::string_view head) const {
  if (head.starts_with("UNB"))
    return head.size() > 3 && (head[3] == '+' || head[3] == information_separator_3);
  const auto is_sign = [](char byte) { return !edi::is_alphanumeric(byte) && byte != ' '; };
  return head.starts_with("UNA") && head.size() > 3 && std::ranges::all_of(head.substr(3, 2), is_sign);
}

std::optional<edi::InterchangeHeader> Edifact::read_header(edi::Lexer& lexer,
                                                           const std::optional<edi::Charset>& charset,
                                                           edi::Findings& findings) const {
  const edi::Head head{lexer.peek(edi::Head::sample_bytes)};
  const edi::Spot spot{.offset_bytes = lexer.offset_bytes(), .tag = head.text().substr(0, 3)};
  const auto refuse = [&](Rule rule, const char* message) {
    findings.add(rule, spot, message);
    return std::nullopt;
  };
  const char* const cut_off = "the interchange's header has no end";
  if (head.text().size() < std::string_view{"UNA:+.? 'UNB+UNOA:1"}.size())
    return refuse(Rule::cut_off, cut_off);

  const Opening opening = read_opening(head);
  if (!opening.unb.starts_with(fmt::format("UNB{}", opening.delimiters.element))) {
    return refuse(Rule::delimiters, "no UNB with these delimiters follows it");
  }
  if (!are_usable(opening.delimiters))
    return refuse(Rule::delimiters, "its delimiters are not all different signs");
  if (opening.advice_short) findings.add(Rule::header_irregular, spot, "it has five characters, not six");

  const std::string_view identifier = opening.unb.substr(4, 4);
  lexer.begin(opening.delimiters, charset.value_or(declared_charset(identifier)));
  if (opening.advice_size != 0) lexer.skip(head.sample_size(opening.advice_size));
  const edi::Segment* const unb = lexer.next();
  if (unb == nullptr || (unb->quirks & edi::unterminated) != 0) return refuse(Rule::cut_off, cut_off);
  if (unb->tag != edi::to_tag("UNB")) return refuse(Rule::delimiters, "there is a line break in its tag");
  if (identifier == "UNOA") lexer.watch_for_lower_case();
  check_date(*unb, unb->value(1, 2), findings);
  return describe(*unb);
}

void Edifact::check_group_header(const edi::InterchangeHeader& interchange, const edi::Segment& header,
                                 edi::Findings& findings) const {
  check_date(header, interchange.segment.value(1, 2), findings);
}

std::pair<std::vector<std::string>, std::string_view> Edifact::identify(
    const edi::InterchangeReport& interchange, const edi::Identifier& identifier) const {
  if (is_acknowledgement(identifier[0]))
    return {{std::string{service_release(interchange.header)}}, identifier[0]};
  return {{fmt::format("{}{}", identifier[1], identifier[2])}, identifier[0]};
}

}  // namespace waybill::edifact
