#include <fmt/core.h>

#include "syntax/x12/x12.hpp"

namespace waybill::x12 {
namespace {

using edi::Role;
using edi::Rule;

/// Of the tag, and of ISA01 to ISA16.
constexpr std::array<std::size_t, 17> widths{3, 2, 10, 2, 10, 2, 15, 2, 15, 6, 4, 1, 5, 9, 1, 1, 1};

constexpr edi::Layout x12_layout{
    .syntax = "x12",
    .interchange = {"interchange", "ISA", "IEA", 13, true},
    .group = {"group", "GS", "GE", 6, true},
    .transaction = {"transaction set", "ST", "SE", 2},
    .groups_required = true,
    .sender = {6},
    .receiver = {8},
    .interchange_secrets = 1U << 2U | 1U << 4U,
    .identifier = {{{1}, {3}}},
    .roles = {{{"ISA", Role::interchange_header},
               {"IEA", Role::interchange_trailer},
               {"GS", Role::group_header},
               {"GE", Role::group_trailer},
               {"ST", Role::transaction_header},
               {"SE", Role::transaction_trailer},
               {"TA1", Role::interchange_acknowledgement},
               {"ISB", Role::interchange_service},
               {"ISE", Role::interchange_service},
               {"ISX", Role::interchange_service}}},
};

constexpr std::size_t guide_size = std::string_view{"005010X222"}.size();
constexpr std::size_t addendum_size = std::string_view{"005010X222A1"}.size();

bool names_guide(std::string_view version) {
  return version.size() >= guide_size && edi::is_digits(version.substr(0, release_size)) &&
         version[release_size] == 'X';
}

bool can_delimit(char byte) { return !edi::is_alphanumeric(byte) && byte != ' '; }

/// Reads an ISA by counting separators, not columns, since senders often get the widths wrong.
class HeaderReader {
 public:
  HeaderReader(edi::Lexer& lexer, edi::Findings& findings)
      : lexer_{lexer},
        findings_{findings},
        offset_bytes_{lexer.offset_bytes()},
        head_{lexer.peek(edi::Head::sample_bytes)} {}

  std::optional<edi::InterchangeHeader> read(edi::Charset charset) {
    if (!split() || !find_terminator()) return std::nullopt;
    find_separators();
    check_widths();
    edi::InterchangeHeader header = describe(charset);
    lexer_.begin(delimiters_, std::move(charset));
    const std::size_t size_bytes = head_.sample_size(size_);
    if (size_bytes != size_ && lexer_.wrapped_width() == 0) {
      report(Rule::header_irregular, 0, "a line break in it is left out");
    }
    lexer_.skip(size_bytes);
    return header;
  }

 private:
  bool split() {
    const std::string_view text = head_.text();
    delimiters_.element = text[3];
    if (edi::character_bytes(text.substr(3)) > 1) {
      return report(Rule::delimiters, 0, "the element separator takes more than one byte");
    }
    for (std::size_t position = 0; position < widths.size(); ++position) {
      const std::size_t end = position == 16 ? size_ + 1 : text.find(delimiters_.element, size_);
      if (end > text.size()) {
        return is_whole_payload() ? report_cut_off()
                                  : report(Rule::delimiters, 0, "it does not have 16 elements");
      }
      fields_[position] = text.substr(size_, end - size_);
      size_ = position == 16 ? end : end + 1;
    }
    return true;
  }

  bool find_terminator() {
    const std::string_view rest = head_.text().substr(size_);
    const bool line_break = head_.has_line_break_after(size_);
    if (line_break && (rest.empty() || !can_delimit(rest.front()) || rest.front() == '\t')) {
      delimiters_.terminator = "\n";
      return true;
    }
    if (rest.empty()) return report_cut_off();
    delimiters_.terminator = rest.substr(0, std::max<std::size_t>(edi::character_bytes(rest), 1));
    if (!can_delimit(rest.front()) || delimiters_.terminator.back() == delimiters_.element) {
      return report(Rule::delimiters, 0,
                    fmt::format("{} follows its sixteenth element, and cannot be the segment terminator",
                                edi::quoted(delimiters_.terminator)));
    }
    size_ += delimiters_.terminator.size();
    return true;
  }

  void find_separators() {
    const auto is_free = [&](std::string_view field) {
      return field.size() == 1 && can_delimit(field.front()) && !delimiters_.includes(field.front());
    };
    if (is_free(fields_[16])) {
      delimiters_.component = fields_[16].front();
    } else {
      report(Rule::delimiters, 16,
             fmt::format("{} cannot be the component separator", edi::quoted(fields_[16])));
    }
    if (trimmed(fields_[12]) < first_version_with_repeats) {
      if (fields_[11] != "U") report(Rule::header_irregular, 11, "before version 00402 it should be U");
    } else if (is_free(fields_[11])) {
      delimiters_.repetition = fields_[11].front();
    } else {
      report(
          Rule::header_irregular, 11,
          fmt::format("{} cannot be the repetition separator, so nothing repeats", edi::quoted(fields_[11])));
    }
  }

  void check_widths() {
    for (std::size_t position = 1; position < widths.size(); ++position) {
      if (fields_[position].size() == widths[position]) continue;
      report(Rule::header_irregular, position,
             fmt::format("its width is {}, not {}", fields_[position].size(), widths[position]));
      return;
    }
  }

  edi::InterchangeHeader describe(edi::Charset& charset) const {
    edi::InterchangeHeader header;
    for (std::size_t position = 0; position < widths.size(); ++position) {
      const bool delimiter = position == 11 || position == 16;
      header.segment.add(delimiter ? "" : charset.decode(trimmed(fields_[position])));
    }
    header.segment.finish(offset_bytes_);
    const auto text = [&](std::size_t position) { return edi::excerpt(header.segment.value(position)); };
    header.sender = {text(6), text(5)};
    header.receiver = {text(8), text(7)};
    header.control_number = edi::is_digits(text(13)) ? fmt::format("{:0>9}", text(13)) : text(13);
    header.test = text(15) != "P";
    return header;
  }

  bool is_whole_payload() { return lexer_.peek(edi::Head::sample_bytes).size() < 106; }
  bool report_cut_off() { return report(Rule::cut_off, 0, "the payload ends in the middle of it"); }

  /// Always false.
  bool report(Rule rule, std::size_t position, std::string message) {
    findings_.add(
        rule,
        {.offset_bytes = offset_bytes_, .tag = "ISA", .position = {static_cast<std::uint16_t>(position)}},
        std::move(message));
    return false;
  }

  edi::Lexer& lexer_;
  edi::Findings& findings_;
  std::uint64_t offset_bytes_;
  edi::Head head_;
  std::array<std::string_view, widths.size()> fields_;
  std::size_t size_ = 0;  // Of the head's text, as far as it has been read.
  edi::Delimiters delimiters_{.binary_segments = true};
};

}  // namespace

const edi::Layout& X12::layout() const { return x12_layout; }

bool X12::starts_interchange(std::string_view head) const {
  if (!head.starts_with("ISA") || head.size() < 4 || !can_delimit(head[3])) return false;
  return head.size() < 7 || head.substr(4, 4).find(head[3]) != std::string_view::npos;
}

std::optional<edi::InterchangeHeader> X12::read_header(edi::Lexer& lexer,
                                                       const std::optional<edi::Charset>& charset,
                                                       edi::Findings& findings) const {
  return HeaderReader{lexer, findings}.read(charset.value_or(edi::Charset{}));
}

void X12::check_group_header(const edi::InterchangeHeader& /*interchange*/, const edi::Segment& header,
                             edi::Findings& findings) const {
  const std::string_view release = header.value(8).substr(0, release_size);
  if (release.size() < release_size || !edi::is_digits(release)) return;
  const bool required = release >= "004010";
  if (required || release < first_release_with_century)
    edi::check_century(header, {4}, required, fmt::format("release {}", release), findings);
}

void X12::check_transaction_header(const edi::Segment& header, edi::Findings& findings) const {
  const std::string_view number = header.value(2);
  if (number.empty() || number.size() >= 4) return;
  findings.add(Rule::header_irregular, edi::spot_in(header, {2}, nullptr, number),
               fmt::format("{} should have at least 4 characters", edi::quoted(number)));
}

std::pair<std::vector<std::string>, std::string_view> X12::identify(const edi::InterchangeReport& interchange,
                                                                    const edi::Identifier& identifier) const {
  const std::string_view version = interchange.groups.back().header.value(8);
  const std::string_view guide = names_guide(identifier[1]) ? identifier[1] : version;
  std::vector<std::string> releases;
  if (names_guide(guide)) {
    if (guide.size() > guide_size) releases.emplace_back(guide.substr(0, addendum_size));
    releases.emplace_back(guide.substr(0, guide_size));
  }
  releases.emplace_back(version.substr(0, release_size));
  return {releases, identifier[0]};
}

}  // namespace waybill::x12
