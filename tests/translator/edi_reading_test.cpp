// Files as partners really send them.
#include <fmt/core.h>

#include "edi_support.hpp"

namespace waybill::translator {
namespace {

using ::testing::HasSubstr;
using testing::replaced;
using namespace std::string_literals;

struct Variant {
  std::string payload;
  std::string rules;
};

void expect_same_tree(const std::string& clean, const std::vector<Variant>& variants) {
  const EdiOutcome expected = read_edi(clean);
  ASSERT_EQ(expected.verdict.accepted, 1U) << expected.text();
  for (const auto& [payload, rules] : variants) {
    SCOPED_TRACE(payload);
    const EdiOutcome outcome = read_edi(payload);
    EXPECT_EQ(outcome.rules(), rules) << outcome.text();
    EXPECT_EQ(outcome.trees, expected.trees);
    EXPECT_EQ(outcome.verdict.accepted, 1U);
  }
}

std::string in_utf16(std::string_view ascii) {
  std::string bytes;
  for (const char byte : ascii) bytes += {byte, '\0'};
  return bytes;
}

std::string described_as(std::string_view description, std::string_view syntax) {
  return edifact_with(fmt::format("BGM+220'DTM+137'FTX+AAI+++{}'UNS+S'", description), syntax);
}

TEST(EdiReading, IrregularX12GivesTheSameTree) {
  const std::string clean = edi_case("x12-baseline-850");
  const std::string lines = replaced_everywhere(clean, "~", "\r\n");
  expect_same_tree(
      clean, {
                 {lines, ""},
                 {lines.substr(0, lines.size() - 2), ""},
                 {replaced(lines, "042\r\n", "042\n\n"), ""},
                 {replaced_everywhere(clean, "~", "\u2026\n"), ""},
                 {replaced_everywhere(clean, "~", "\x85"), ""},
                 {replaced_everywhere(clean, "*", "\xA7"), ""},
                 {replaced_everywhere(clean, "~", "~\0\0"s), ""},
                 {replaced(clean, "*042~", "*042******~~"), ""},
                 {replaced(clean, "~GS", "~ISB*1~GS"), ""},
                 {replaced(clean, "*004010~", "*004010VICS~"), ""},
                 {"\xFF\xFE" + in_utf16(clean), ""},
                 {"Subject: VISA* ISA order\n\n" + clean + "\n-- \nSent by mail", "stray-text stray-text"},
                 {replaced_everywhere(clean, "     ", ""), "header-irregular"},
                 {replaced(clean, "*260302", "\r\n*260302"), "header-irregular"},
                 {replaced(clean, "U*00401", "U*00501"), "header-irregular"},
                 {replaced_everywhere(clean, "*0001~", "*1~"), "header-irregular"},
                 {replaced(clean, "GS*PO", "GS*SC"), "wrong-group"},
                 {clean.substr(0, clean.size() - 1) + "\n", "terminator-missing"},
                 {wrapped(clean, 105, "\r\n"), "line-wrapping"},
                 {wrapped(clean, 256), "line-wrapping"},
             });
}

TEST(EdiReading, IrregularEdifactGivesTheSameTree) {
  const std::string clean = edi_case("edifact-baseline-orders");
  expect_same_tree(
      clean, {
                 {replaced_everywhere(clean, "'", "\r\n"), ""},
                 {replaced_everywhere(clean, "'", "'\n  "), ""},
                 {replaced(clean, "UNA:+.? '", "UNA:+.  '"), ""},
                 {replaced(clean, "UNOC:3", "UNOA:1"), ""},
                 {replaced(clean, "UNA:+.? '", "UNA:+.?'"), "header-irregular"},
                 {replaced(clean, "BLUE", "BL?UE"), "needless-release"},
                 {replaced(clean, "UNZ+1", "UNO+P1+1:A+13+9'UNZ+1+1'?UNP+9+P1'UNZ+2"), "package-skipped"},
             });
}

TEST(EdiReading, LongSegmentsFoldedAtAWidthAreUnfolded) {
  const std::string text(75, 'A');
  const std::string clean = replaced(edi_case("x12-baseline-850"), "BLUE WIDGET", text);
  const std::string folded =
      replaced(replaced_everywhere(clean, "~", "~\n"), text, text.substr(0, 71) + "\nAAAA");
  expect_same_tree(clean, {{folded, "line-wrapping"}});
}

TEST(EdiReading, StrayLineBreakInAValueIsAFault) {
  const std::string clean = edi_case("x12-baseline-850");
  for (const std::string& layout : {clean, replaced_everywhere(clean, "~", "~\n"), wrapped(clean, 80)}) {
    const EdiOutcome outcome = read_edi(replaced(layout, "STEEL BR", "STEEL\nBR"));
    EXPECT_THAT(outcome.text(), HasSubstr("holds a line break"));
    EXPECT_EQ(outcome.verdict.accepted, 0U);
  }
}

TEST(EdiReading, BinaryDataIsCountedAndComesOutAsBase64) {
  const std::string payload = replaced(x12_with("BIN*5*-----~", "275"), "-----", "~*\n\xFF\0"s);
  EXPECT_EQ(read_edi(payload).trees.at(0), R"({"segments":[{"BIN":{"BIN01":"5","BIN02":"fioK/wA="}}]})");
  EXPECT_EQ(read_edi(x12_with("BIN*4*-----~", "275")).rules(), "no-definition binary-length");
}

TEST(EdiReading, TextIsConvertedFromTheNamedCharacterSet) {
  const auto text = [](const std::string& payload, const char* charset = "") {
    const EdiOutcome outcome = read_edi(payload, {.charset = charset});
    return outcome.text() + outcome.trees.at(0);
  };
  EXPECT_THAT(text(described_as("\xB3\xF3?+", "UNOD:3")), HasSubstr("\"łó+\""));
  EXPECT_THAT(text(described_as("\x80 5", "UNOC:3"), "windows-1252"), HasSubstr("\"€ 5\""));
  EXPECT_THAT(text(described_as("Tür", "UNOA:3"), "utf-8"), HasSubstr("\"Tür\""));
  EXPECT_THAT(text("\xEF\xBB\xBF" + described_as("Tür", "UNOC:3")), HasSubstr("\"Tür\""));
  // The second byte of this character is the segment terminator's.
  EXPECT_THAT(text(replaced(edi_case("x12-baseline-850"), "BLUE WIDGET", "\x83\x7E"), "CP932"),
              HasSubstr("\"ミ\""));
}

TEST(EdiReading, DocumentOutsideAnyInterchangeIsAFaultAndNotStrayText) {
  for (const char* document : {"<Invoice><ID>1</ID></Invoice>", "isa*00*~st*850*0001~"}) {
    EXPECT_EQ(read_edi(described_as("A", "UNOC:3") + document).rules(), "envelope-order") << document;
  }
}

TEST(EdiReading, BytesThatContradictTheCharacterSetAreAFault) {
  for (const auto& [description, syntax] :
       std::vector<std::pair<std::string, std::string>>{{"T\xFCR", "UNOB:3"},
                                                        {"T\xFCR", "UNOW:4"},
                                                        {"Tür", "UNOC:3"},
                                                        {"£5", "UNOC:3"},
                                                        {"\x80 5", "UNOC:3"},
                                                        {"\xED\xA0\x80", "UNOW:4"}}) {
    const EdiOutcome outcome = read_edi(described_as(description, syntax));
    EXPECT_EQ(outcome.rules(), "element-charset");
    EXPECT_THAT(outcome.text(), ::testing::AllOf(HasSubstr(syntax.substr(0, 4)), HasSubstr("--charset")));
  }
}

TEST(EdiReading, RangeIsOfTheOriginalBytes) {
  const std::string clean = edi_case("x12-baseline-850");
  const std::string set = clean.substr(clean.find("ST*850"), clean.find("GE*") - clean.find("ST*850"));
  EXPECT_EQ(read_edi("\xEF\xBB\xBF\n" + clean).ranges.at(0), set);
  EXPECT_EQ(read_edi("\xFF\xFE" + in_utf16(clean), {}, 7).ranges.at(0), in_utf16(set));
  EXPECT_EQ(replaced_everywhere(read_edi(wrapped(clean, 80)).ranges.at(0), "\n", ""), set);
}

TEST(EdiReading, UnreadablePayloadNamesTheCause) {
  const std::string clean = edi_case("x12-baseline-850");
  for (const auto& [payload, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "is empty [payload-empty]"},
           {"\xEF\xBB\xBF \r\n", "is empty [payload-empty]"},
           {"{\"order\": 1}", "has no ISA, UNA or UNB [payload-unrecognised]"},
           {clean.substr(106), "no ISA or UNB before them"},
           {edi_case("x12-ebcdic"), "looks like EBCDIC"},
           {"IS", "[cut-off]"},
           {clean.substr(0, 60), "[cut-off]"},
           {"UNA:+.", "[cut-off]"},
           {"UNB+UNOC:3+ACME+NORTHWIND+26", "[cut-off]"},
           {replaced(clean, "*0*P*", "*P*"), "cannot be the segment terminator [delimiters]"},
           {replaced(edi_case("edifact-baseline-orders"), "UNA:+.?", "UNA:+.:"), "[delimiters]"},
       }) {
    const EdiOutcome outcome = read_edi(payload);
    EXPECT_TRUE(outcome.verdict.faulty);
    EXPECT_EQ(outcome.verdict.diagnostics.size(), 1U) << outcome.text();
    EXPECT_THAT(outcome.text(), HasSubstr(cause));
    EXPECT_EQ(outcome.ack(), "");
  }
}

TEST(EdiReading, InterchangeWithoutTrailerDoesNotSwallowTheNext) {
  const std::string first = edi_case("x12-baseline-850");
  const std::string second =
      replaced_everywhere(replaced_everywhere(edi_case("x12-test-indicator"), "*", "|"), "~", "!");
  const EdiOutcome outcome =
      read_edi(first.substr(0, first.find("CTT")) + second + edi_case("edifact-no-una"));
  EXPECT_EQ(outcome.rules(), "trailer-missing trailer-missing");
  EXPECT_EQ(outcome.verdict.accepted, 2U);
  EXPECT_EQ(outcome.acknowledgements.size(), 3U);
}

TEST(EdiReading, DamagedHeaderIsNeverPassedOverAsText) {
  const EdiOutcome outcome =
      read_edi(replaced(edi_case("x12-baseline-850"), "ISA", "IS4") + edi_case("x12-test-indicator"));
  EXPECT_EQ(outcome.rules(), "envelope-order");
  EXPECT_TRUE(outcome.verdict.faulty);
}

TEST(EdiReading, SegmentWithoutEndIsRefusedAtTheLimit) {
  const EdiOutcome outcome = read_edi(x12_with("MSG*" + std::string(2'000'000, 'A') + "~"), {}, 4096);
  EXPECT_THAT(outcome.text(), HasSubstr("no segment terminator comes within 1048576 bytes"));
  EXPECT_EQ(outcome.verdict.rejected, 1U);
}

TEST(EdiReading, InterchangesPastTheLimitAreNotRead) {
  std::string payload;
  for (int number = 1; number <= 10'002; ++number) {
    payload += fmt::format("UNB+UNOC:3+A+B+260302:0915+{0}'UNH+1+X:1:1:UN'UNT+2+1'UNZ+1+{0}'", number);
  }
  const EdiOutcome outcome = read_edi(replaced(payload, "UNT+2", "UNT+3"), {.diagnostics_max = 1});
  EXPECT_EQ(outcome.verdict.accepted, 9'999U);
  EXPECT_THAT(outcome.text(), HasSubstr("more than 10000 interchanges; the rest was not read [limit]"));
}

TEST(EdiReading, FailureOfTheSourceIsNoVerdict) {
  struct FailingSource : ByteSource {
    std::string bytes = edi_case("x12-baseline-850").substr(0, 300) + std::string(10'000, ' ');
    bool read = false;
    Result<std::string_view> next() override {
      if (std::exchange(read, true)) return Error{ErrorKind::unavailable, "the disk failed"};
      return bytes;
    }
    void rewind() override { read = false; }
  } source;
  EXPECT_EQ(read_to_end(**translate(source, {})).error().message, "the disk failed");
}

}  // namespace
}  // namespace waybill::translator
