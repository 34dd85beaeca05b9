#include <fmt/core.h>
#include <gmock/gmock.h>

#include "reading.hpp"
#include "standards/authoring/draft.hpp"
#include "standards/authoring/html_guide.hpp"

namespace waybill::standards {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::must;
using ::testing::Not;

std::string draft_from(const std::string& name, const std::vector<std::string>& interchanges) {
  GuideDraft draft{*must(built_in_catalog().find(name))};
  for (const std::string& interchange : interchanges) {
    const auto add = [&](const translator::Transaction& sample) { draft.add(sample.tree); };
    EXPECT_EQ(read(interchange, {.trees = true}, add).diagnostics, "");
  }
  return draft.text(name);
}

Outcome read_with_guide(const std::string& name, const std::string& guide, const std::string& interchange) {
  const translator::Profile profile{
      .sender = {.x12 = {{"ACMERETAIL", "ZZ"}}, .edifact = {{"ACME", "14"}}},
      .receiver = {.x12 = {{"NORTHWIND", "ZZ"}}, .edifact = {{"NORTHWIND", "14"}}},
      .types = {{.name = name, .definition = must(built_in_catalog().with_guide(name, guide, "draft"))}}};
  return read(interchange, {.profile = &profile});
}

/// `body` has a `~` after each segment.
std::string x12(std::string_view type, std::string_view group, std::string_view body) {
  return x12_interchange("004010", type, group, body, std::ranges::count(body, '~') + 2);
}

std::string order(std::string_view rest) {
  return x12("850", "PO", fmt::format("BEG*00*SA*45**20260302~{}", rest));
}
std::string shipment(std::string_view levels) {
  return x12("856", "SH", fmt::format("BSN*00*S1*20260302*0915~{}", levels));
}

const char* const order_type = "x12/004010/850";

TEST(GuideDraft, CompilesAndAcceptsItsSamplesForEveryType) {
  for (const std::string& name : must(built_in_catalog().names())) {
    const std::string least = Sample{name, Sample::Extent::required_places}.interchange();
    const std::string fullest = Sample{name, Sample::Extent::all_places}.interchange();
    for (const auto& samples : std::vector<std::vector<std::string>>{{fullest}, {least, fullest}}) {
      SCOPED_TRACE(name);
      const std::string guide = draft_from(name, samples);
      for (const std::string& sample : samples)
        EXPECT_EQ(read_with_guide(name, guide, sample).diagnostics, "");
    }
  }
}

TEST(GuideDraft, RequiresByQualifierWhatEverySampleHas) {
  const std::string guide =
      draft_from(order_type, {order("REF*DP*042~N1*ST*SHOP*92*77~N4*DAYTON*OH~N1*BT*OFFICE~PO1*1*2*EA~"),
                              order("REF*IA*9~REF*DP*043~N1*ST**9*88~N4*SALEM*OR*97301~PO1**2*CA~")});
  EXPECT_THAT(
      guide, AllOf(HasSubstr("It rests on 2 samples."), ContainsRegex("\n  REF=DP! 02! +# in 2 of 2: "),
                   ContainsRegex("\n  REF=IA 02! +# in 1 of 2: "), HasSubstr("\n  loop N1=ST! 03!=9,92 04! "),
                   HasSubstr("\n    N4! 01! 02!  "), HasSubstr("\n  loop N1=BT 02! "),
                   HasSubstr("\n  loop PO1! 02! 03!=CA,EA "), Not(HasSubstr("SHOP"))));
}

TEST(GuideDraft, RejectsWhatDepartsFromTheSamples) {
  const std::string guide = draft_from(order_type, {order("REF*DP*042~PO1*1*2*EA~")});
  EXPECT_THAT(read_with_guide(order_type, guide, order("REF*IA*9~PO1*1*2*KG~")).rules,
              ElementsAre("segment-missing", "element-code"));
}

TEST(GuideDraft, KeepsHlLevelsApartUnderTheirParents) {
  const std::string sample = shipment(
      "HL*1**S~TD1*CTN*2~HL*2*1*O~PRF*45~HL*3*2*P~HL*4*3*I~LIN**UP*1~HL*5*1*O~PRF*46~HL*6*5*I~LIN**UP*2~");
  const std::string guide = draft_from("x12/004010/856", {sample});
  EXPECT_THAT(guide, AllOf(HasSubstr("loop HL=S! under top "),
                           ContainsRegex("loop HL=O! under S 02! [^\n]*\n    PRF! "),
                           HasSubstr("loop HL=P under O "), HasSubstr("loop HL=I! under P,O ")));
  EXPECT_EQ(read_with_guide("x12/004010/856", guide, sample).diagnostics, "");
}

TEST(GuideDraft, LeavesOpenWhatAGuideCannotList) {
  std::string body = "REF*#!*1~REF*DP*2~PO1*1*2*A,~";
  for (int code = 100; code < 400; ++code)
    body += fmt::format("REF*{0}*1~DTM*{0}*20260302~PO1*1*2*EA*1*{1}~", code, code / 4);
  const std::string sample = order(body);
  const std::string guide = draft_from(order_type, {sample});
  EXPECT_THAT(guide, HasSubstr("loop PO1! 01! 02! 03!  "));
  EXPECT_EQ(read_with_guide(order_type, guide, sample).diagnostics, "");
}

std::string page_of(const std::string& name, std::string_view guide) {
  return html_guide(*must(built_in_catalog().with_guide(name, guide, "guide")), name);
}

TEST(HtmlGuide, HasASectionForEachPlaceOfEveryType) {
  for (const std::string& name : must(built_in_catalog().names())) {
    const Type& type = *must(built_in_catalog().find(name));
    const std::string page = html_guide(type, name);
    std::size_t sections = 0;
    for (std::size_t at = 0; (at = page.find("<section", at + 1)) != std::string::npos;) ++sections;
    EXPECT_EQ(sections, type.places().size() - 1) << name;
  }
}

TEST(HtmlGuide, ShowsWhatTheGuideRequiresAndLeavesOutWhatItForbids) {
  EXPECT_THAT(page_of(order_type,
                      "guide 850 Orders\nstructure\n  BEG 01=00,05 03:..15 -06..\n  -TAX\n"
                      "  REF=DP!*1/department\n  -REF=IA\n  loop PO1\n    -others\n  -others\n"),
              AllOf(HasSubstr("<td>Code<td>2<td><code>00, 05</code>"),
                    HasSubstr("<td>Required<td>Text<td>1\u201315<"),
                    HasSubstr("<code>BEG06</code> to <code>BEG12</code><td colspan=4>Not used"),
                    HasSubstr("REF (DP)</a><td>Department<td>Required<td>once"),
                    HasSubstr("REF (IA)<td>Reference<td>Not used"), Not(HasSubstr("CSH"))));
}

TEST(HtmlGuide, PutsNotesLevelsAndTotalsInWords) {
  EXPECT_THAT(page_of(order_type, "guide 850"),
              AllOf(HasSubstr("N102 or N103 is required."),
                    HasSubstr("N103 and N104 are sent together or not at all."),
                    HasSubstr("If PO103 is present, PO102 is required."),
                    HasSubstr("If ITD09 is present, ITD10 or ITD11 is required."),
                    HasSubstr("At most one of QTY02 and QTY04 may be present.")));
  EXPECT_THAT(page_of("x12/005010X222/837", "guide 837"),
              AllOf(HasSubstr("This level stands under HL03=20. One is required under HL03=20 each time."),
                    HasSubstr("CLM02 (total charge) must equal the sum of SV102 in its CLM loop.")));
}

TEST(HtmlGuide, KeepsAGuidesTextAsText) {
  EXPECT_THAT(
      page_of(order_type, "guide 850 <script>A & B\nstructure\n  BEG/<script> 01=<script> 03/\"<script>\n"),
      AllOf(HasSubstr("<h1>&#60;script&#62;A &#38; B</h1>"), Not(HasSubstr("<script"))));
}

}  // namespace
}  // namespace waybill::standards
